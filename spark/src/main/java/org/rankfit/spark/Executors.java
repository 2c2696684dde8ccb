package org.rankfit.spark;

import java.util.List;
import org.rankfit.Backend;
import org.rankfit.internal.kernels.Machine;
import org.rankfit.internal.model.Decision;

/** What a task runs on: one thread, with the best backend that its JVM has. */
final class Executors {
    private Executors() {}

    static Machine machine() {
        return Machine.serial(Backend.auto().kernels());
    }

    /** Asks the executors that hold some blocks. */
    static Decision backend(Spread<?> blocks) {
        List<String> names = blocks.map(block -> machine().kernels().name()).collect().stream()
                .distinct()
                .sorted()
                .toList();
        return Decision.chosen(
                "backend",
                String.join(" and ", names),
                names.contains("scalar")
                        ? "an executor cannot run the Vector API, which needs --add-modules=jdk.incubator.vector"
                        : "the best that the executors have");
    }
}
