package org.rankfit.tests.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What one run of the command left on its streams. */
record Run(int status, String out, String err) {

    Run succeeded() {
        assertThat(status).as("exit status, after %s", err).isZero();
        return this;
    }

    List<String> lines() {
        return succeeded().out.lines().toList();
    }

    /** Returns the scalars of the one JSON object on standard output, by pointers such as /seconds/fit. */
    Map<String, String> json() {
        Map<String, String> scalars = new HashMap<>();
        try (JsonParser parser = new JsonFactory()
                .createParser(ObjectReadContext.empty(), succeeded().out.getBytes(UTF_8))) {
            assertThat(parser.nextToken()).isEqualTo(JsonToken.START_OBJECT);
            while (!parser.streamReadContext().inRoot()) {
                if (parser.nextToken().isScalarValue()) {
                    scalars.put(parser.streamReadContext().pathAsPointer().toString(), parser.getString());
                }
            }
            assertThat(parser.nextToken()).as("what follows the object").isNull();
        }
        return scalars;
    }

    double number(String pointer) {
        return Double.parseDouble(Objects.requireNonNull(json().get(pointer), pointer));
    }
}
