package org.rankfit.internal.diagnose;

import java.util.ArrayList;
import java.util.List;

/** Collects an inspection's figures and its sentences on the papers' conditions, in the user's units. */
public final class Findings {

    private final List<Figure> figures = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();

    /** A number under a name that programs rely on. A name that ends in AtLeast or AtMost bounds the true value. */
    public record Figure(String name, double value, String meaning) {}

    Findings() {}

    /** Leaves out a value that is not finite, as a formula gives where its conditions fail. */
    void add(String name, double value, String meaning) {
        if (Double.isFinite(value)) {
            figures.add(new Figure(name, value, meaning));
        }
    }

    void say(String sentence) {
        conditions.add(sentence);
    }

    public List<Figure> figures() {
        return List.copyOf(figures);
    }

    public List<String> conditions() {
        return List.copyOf(conditions);
    }
}
