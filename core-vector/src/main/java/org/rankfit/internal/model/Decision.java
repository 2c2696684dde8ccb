package org.rankfit.internal.model;

/** One setting: what was asked for, what was used, and why. */
public record Decision(String name, String asked, String used, String reason) {

    static final String AUTO = "auto";

    public static Decision given(String name, String value) {
        return new Decision(name, value, value, "as asked");
    }

    public static Decision chosen(String name, String used, String reason) {
        return new Decision(name, AUTO, used, reason);
    }
}
