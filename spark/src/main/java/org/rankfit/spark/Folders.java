package org.rankfit.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Folders on any file system that Spark can reach. */
final class Folders {
    private Folders() {}

    static String child(String folder, String name) {
        return new Path(folder, name).toString();
    }

    static void delete(String folder, Configuration hadoop) {
        Path path = new Path(folder);
        try {
            path.getFileSystem(hadoop).delete(path, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
