package org.rankfit.internal.kernels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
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
    private final boolean interruptible;
    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private final AtomicBoolean sharing = new AtomicBoolean();
    private @Nullable ExecutorService pool;

    /** Threads start when they are needed, and end on {@link #close}. An interrupt loses no task. */
    public Workers(int threads) {
        this(threads, false);
    }

    private Workers(int threads, boolean interruptible) {
        this.threads = threads;
        this.interruptible = interruptible;
    }

    /**
     * Returns workers that throw {@link CancellationException} before the next task once their caller is interrupted.
     */
    public static Workers interruptible(int threads) {
        return new Workers(threads, true);
    }

    /** Throws {@link CancellationException} if a thread was interrupted, and leaves its flag set. */
    public static void checkInterrupt(Thread caller) {
        if (caller.isInterrupted()) {
            throw new CancellationException("the fit was interrupted");
        }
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

    /** Work on a range of an array that gives a result of its own. */
    @FunctionalInterface
    public interface RangeFunction<T> {
        T apply(int from, int to);
    }

    /** Runs tasks 0 to {@code count} − 1, and returns when all have ended. Tasks of a task stay on its thread. */
    public void run(int count, IntConsumer task) {
        Thread caller = Thread.currentThread();
        if (threads < 2 || count < 2 || !sharing.compareAndSet(false, true)) {
            for (int i = 0; i < count; i++) {
                runTask(caller, task, i);
            }
        } else {
            try {
                runShared(caller, count, task);
            } finally {
                sharing.set(false);
            }
        }
    }

    /** As {@link #run(int, IntConsumer)}, for tasks that need a workspace. One is made for each thread at most. */
    public <W> void run(int count, Supplier<W> workspace, ObjIntConsumer<W> task) {
        Queue<W> idle = new ConcurrentLinkedQueue<>();
        run(count, index -> {
            W own = Objects.requireNonNullElseGet(idle.poll(), workspace);
            task.accept(own, index);
            idle.add(own);
        });
    }

    /** Covers 0 to {@code length} in chunks. */
    public void forChunks(int length, RangeTask task) {
        run(chunks(length), chunk -> task.run(chunk * CHUNK, chunkEnd(chunk, length)));
    }

    /** Covers 0 to {@code length} in even parts, of which none is longer than {@code longest}. */
    public void forParts(int length, int longest, RangeTask task) {
        int parts = length / longest + 1;
        run(parts, part -> task.run(partStart(part, parts, length), partStart(part + 1, parts, length)));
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

    /** Covers 0 to {@code length} in chunks, and returns their results in order. */
    public <T> List<T> mapChunks(int length, RangeFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(chunks(length), null));
        run(results.size(), chunk -> results.set(chunk, task.apply(chunk * CHUNK, chunkEnd(chunk, length))));
        return results;
    }

    /** Returns where part {@code index} starts when {@code length} items are cut into {@code parts} even parts. */
    public static int partStart(int index, int parts, int length) {
        return (int) ((long) index * length / parts);
    }

    /** Ends the threads, and waits for that even if the caller is interrupted. Later work starts new ones. */
    @Override
    public void close() {
        if (pool == null) {
            return;
        }
        pool.shutdown();
        pool = null;
        boolean interrupted = false;
        while (!started.isEmpty()) {
            try {
                started.get(0).join();
                started.remove(0);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void runTask(Thread caller, IntConsumer task, int index) {
        if (interruptible) {
            checkInterrupt(caller);
        }
        task.accept(index);
    }

    private void runShared(Thread caller, int count, IntConsumer task) {
        if (pool == null) {
            pool = Executors.newFixedThreadPool(threads - 1, this::newThread);
        }
        AtomicInteger next = new AtomicInteger();
        Runnable drain = () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                runTask(caller, task, i);
            }
        };
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, count); i++) {
            helpers.add(CompletableFuture.runAsync(drain, pool));
        }
        try {
            drain.run();
        } finally {
            // After a failure no further task should start, and waiting hides an interrupt from the other threads.
            next.set(count);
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
