package org.rankfit.formats;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Closes outputs to whoever may not read the inputs, since a model or a report gives its data away. */
public final class Privacy {
    private static final Set<PosixFilePermission> OF_GROUP = PosixFilePermissions.fromString("---rwx---");
    private static final Set<PosixFilePermission> OF_OTHERS = PosixFilePermissions.fromString("------rwx");

    private final List<PosixFileAttributes> inputs = new ArrayList<>();

    private Privacy() {}

    /** Notes who may read some inputs. It passes over null, a pipe, and a disk without POSIX permissions. */
    public static Privacy of(@Nullable Path... inputs) {
        Privacy privacy = new Privacy();
        for (Path file : Outputs.filesBehind(inputs)) {
            try {
                PosixFileAttributes attributes = Files.readAttributes(file, PosixFileAttributes.class);
                if (attributes.isRegularFile() || attributes.isDirectory()) {
                    privacy.inputs.add(attributes);
                }
            } catch (IOException | UnsupportedOperationException e) {
                // If the file is missing, reading it will say so.
            }
        }
        return privacy;
    }

    /** Takes permissions from an output, and never adds one. */
    public void restrict(Path output) throws IOException {
        if (inputs.isEmpty()) {
            return;
        }
        PosixFileAttributes attributes = Files.readAttributes(output, PosixFileAttributes.class);
        Set<PosixFilePermission> kept = new HashSet<>(attributes.permissions());
        for (PosixFileAttributes input : inputs) {
            boolean open = input.permissions().contains(OTHERS_READ);
            if (!open) {
                kept.removeAll(OF_OTHERS);
            }
            // To the input, the members of another group are others.
            if (input.group().equals(attributes.group()) ? !input.permissions().contains(GROUP_READ) : !open) {
                kept.removeAll(OF_GROUP);
            }
        }
        try {
            Files.setPosixFilePermissions(output, kept);
        } catch (FileSystemException e) {
            // An owner is refused only by a disk whose files have no permissions of their own, such as FAT.
        }
    }
}
