package org.rankfit.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file that takes its name once it is whole. Until then it lies beside its target, in a folder that only its owner can
 * enter. The folder holds a lock, which the system frees however the process ends, so the next draft in that place can
 * tell what a killed run left, and removes it.
 */
public final class Draft implements AutoCloseable {

    private static final String PREFIX = ".rankfit-draft-";
    private static final String LOCK = "lock";

    /** Enough of the end of a name to keep the extension, which chooses the format. */
    private static final int NAME_ENDING = 16;

    /** A folder whose lock was never taken, as on a disk without locks, is abandoned at this age. */
    private static final Duration LONGEST_WRITE = Duration.ofDays(1);

    /** The names of this process's folders. Opening and closing one's lock would free it. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path target;
    private final Path folder;
    private final Path path;
    private final Thread cleaner = new Thread(this::discard);
    private @Nullable FileChannel lock;

    private Draft(Path target, String name) throws IOException {
        this.target = target;
        folder = Files.createTempDirectory(Objects.requireNonNull(target.getParent()), PREFIX);
        String ending = name.substring(Math.max(0, name.length() - NAME_ENDING));
        path = folder.resolve("draft-" + ending.replaceAll("[^\\w.]", "_"));
    }

    /** Starts the draft of a regular file, which need not exist. A link is followed. */
    public static Draft of(Path file) throws IOException {
        Draft draft = new Draft(
                Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), String.valueOf(file.getFileName()));
        OWN.add(draft.folder.getFileName());
        draft.setShutdownHook(true);
        draft.sweep();
        draft.takeLock();
        return draft;
    }

    /** Returns where to write. */
    public Path path() {
        return path;
    }

    /** Gives the written draft the permissions of an older file at its target. */
    public void inheritPermissions() throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(path, Files.getPosixFilePermissions(target));
        }
    }

    /** Replaces the target. */
    public void commit() throws IOException {
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() {
        setShutdownHook(false);
        discard();
    }

    /** The byte says that the lock was taken, so that no sweep comes between the file's making and its locking. */
    private void takeLock() {
        try {
            lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            if (lock.tryLock() != null) {
                lock.write(ByteBuffer.allocate(1));
            }
        } catch (IOException | UnsupportedOperationException noLocks) {
            // The draft is as good without. If the disk is at fault, writing it will say so.
        }
    }

    private void discard() {
        try {
            if (lock != null) {
                lock.close();
            }
            delete(folder);
        } catch (IOException | UncheckedIOException e) {
            // The next sweep tries again.
        }
        OWN.remove(folder.getFileName());
    }

    /** One at a time, since two threads that try one lock would free it for each other. */
    private void sweep() {
        synchronized (OWN) {
            try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
                others.forEach(this::removeIfAbandoned);
            } catch (IOException | DirectoryIteratorException e) {
                // A folder may be writable and yet not listable.
            }
        }
    }

    private void removeIfAbandoned(Path other) {
        try {
            if (!OWN.contains(other.getFileName())
                    && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(Files.getOwner(folder))
                    && isAbandoned(other)) {
                delete(other);
            }
        } catch (IOException | UncheckedIOException | UnsupportedOperationException | OverlappingFileLockException e) {
            // It is in use, or another run has removed it first.
        }
    }

    private static boolean isAbandoned(Path other) throws IOException {
        Path lock = other.resolve(LOCK);
        if (!Files.isRegularFile(lock) || Files.size(lock) == 0) {
            return Files.getLastModifiedTime(other)
                    .toInstant()
                    .isBefore(Instant.now().minus(LONGEST_WRITE));
        }
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        }
    }

    private static void delete(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    /** Ctrl-C skips {@link #close}, so a hook removes the draft. */
    private void setShutdownHook(boolean wanted) {
        try {
            if (wanted) {
                Runtime.getRuntime().addShutdownHook(cleaner);
            } else {
                Runtime.getRuntime().removeShutdownHook(cleaner);
            }
        } catch (IllegalStateException shuttingDown) {
            // Hooks are fixed once the JVM is stopping, and a service may well save its model then.
        }
    }
}
