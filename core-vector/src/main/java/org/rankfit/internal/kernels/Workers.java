package org.rankfit.internal.kernels;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on a few threads, the caller's among them. Work is cut by the problem's size alone and partial
 * results are added in order, so the bits do not depend on the number of threads.
 */
public final class Workers implements AutoCloseable {

    /** Runs everything on the calling thread, and allocates nothing in {@link #run}. */
    public static final Workers SERIAL = new Workers(1);

    /** Entries in one chunk of an array: enough work to pay for waking a thread, and still within the L2 cache. */
    private static final int CHUNK = 1 << 14;

    private final int threads;
    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private final @Nullable ExecutorService pool;
    private final AtomicBoolean sharing = new AtomicBoolean();

    /** Threads start when they are first needed, and end on {@link #close}. */
    public Workers(int threads) {
        this.threads = threads;
        this.pool = threads > 1 ? Executors.newFixedThreadPool(threads - 1, this::newThread) : null;
    }

    /** Work on a range of an array. */
    @FunctionalInterface
    public interface RangeTask {
        void run(int from, int to);
    }

    /** Work on a range of an array that gives one term of a sum. */
    @FunctionalInterface
    public interface RangeSum {
        double sum(int from, int to);
    }

    public int threads() {
        return threads;
    }

    /** Runs tasks 0 to {@code count} − 1, and returns when all have ended. Tasks of a task stay on its thread. */
    public void run(int count, IntConsumer task) {
        if (pool == null || count < 2 || !sharing.compareAndSet(false, true)) {
            for (int i = 0; i < count; i++) {
                task.accept(i);
            }
        } else {
            try {
                runShared(pool, count, task);
            } finally {
                sharing.set(false);
            }
        }
    }

    /** Covers 0 to {@code length} in chunks. */
    public void forChunks(int length, RangeTask task) {
        run(chunks(length), chunk -> task.run(chunk * CHUNK, chunkEnd(chunk, length)));
    }

    /** Covers 0 to {@code length} in chunks, and adds their results in order. */
    public double sumChunks(int length, RangeSum task) {
        double[] parts = new double[chunks(length)];
        run(parts.length, chunk -> parts[chunk] = task.sum(chunk * CHUNK, chunkEnd(chunk, length)));
        double sum = 0;
        for (double part : parts) {
            sum += part;
        }
        return sum;
    }

    /** Returns where part {@code index} starts when {@code length} items are cut into {@code parts} even parts. */
    public static int partStart(int index, int parts, int length) {
        return (int) ((long) index * length / parts);
    }

    @Override
    public void close() {
        if (pool == null) {
            return;
        }
        pool.shutdown();
        try {
            for (Thread thread : started) {
                thread.join();
            }
        } catch (InterruptedException e) {
            // The threads are idle and told to end, so there is no need to wait for them.
            Thread.currentThread().interrupt();
        }
    }

    private void runShared(ExecutorService executor, int count, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        Runnable drain = () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                task.accept(i);
            }
        };
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, count); i++) {
            helpers.add(CompletableFuture.runAsync(drain, executor));
        }
        try {
            drain.run();
        } finally {
            await(helpers);
        }
    }

    /** Waits without regard to interrupts, since the tasks write into the caller's arrays. */
    private static void await(List<CompletableFuture<Void>> helpers) {
        try {
            CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "rankfit-worker");
        thread.setDaemon(true);
        started.add(thread);
        return thread;
    }

    private static int chunks(int length) {
        return (int) (((long) length + CHUNK - 1) / CHUNK);
    }

    private static int chunkEnd(int chunk, int length) {
        return (int) Math.min((chunk + 1L) * CHUNK, length);
    }
}
