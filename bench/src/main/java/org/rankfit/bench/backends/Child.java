package org.rankfit.bench.backends;

import java.io.IOException;

/** Runs another process on this one's console. */
final class Child {

    private Child() {}

    static void run(ProcessBuilder builder, String name) throws IOException, InterruptedException {
        Process process = builder.inheritIO().start();
        // A timing that outlived this JVM would spoil the next run's.
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        int status = process.waitFor();
        Runtime.getRuntime().removeShutdownHook(stop);
        if (status != 0) {
            throw new IOException(name + " ended with status " + status);
        }
    }
}
