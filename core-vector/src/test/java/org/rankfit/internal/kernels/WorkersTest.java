package org.rankfit.internal.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 16_383, 16_384, 16_385, 100_000})
    void chunksCoverEachEntryOnce(int length) {
        int[] visits = new int[length];
        try (Workers workers = new Workers(3)) {
            workers.forChunks(length, (from, to) -> IntStream.range(from, to).forEach(i -> visits[i]++));
        }
        assertThat(Arrays.stream(visits).filter(count -> count != 1).count()).isZero();
    }

    @Test
    void theLongestRangeDoesNotOverflow() {
        assertThat(Workers.SERIAL.sumChunks(Integer.MAX_VALUE, (from, to) -> to - from))
                .isEqualTo(Integer.MAX_VALUE);
        assertThat(Workers.partStart(7, 7, Integer.MAX_VALUE)).isEqualTo(Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 8})
    void aSumHasTheSameBitsOnAnyNumberOfThreads(int threads) {
        double[] values = new SplittableRandom(1).doubles(300_000, -1, 1).toArray();
        Workers.RangeSum sum = (from, to) -> Arrays.stream(values, from, to).sum();
        try (Workers workers = new Workers(threads)) {
            assertThat(workers.sumChunks(values.length, sum)).isEqualTo(Workers.SERIAL.sumChunks(values.length, sum));
        }
    }

    @Test
    void usesEveryThreadAndEndsItsOwnOnClose() {
        Set<Thread> used = ConcurrentHashMap.newKeySet();
        Phaser allStarted = new Phaser(3);
        try (Workers workers = new Workers(3)) {
            workers.run(3, task -> {
                used.add(Thread.currentThread());
                allStarted.arriveAndAwaitAdvance();
            });
        }
        assertThat(used).hasSize(3).filteredOn(Thread::isAlive).containsExactly(Thread.currentThread());
    }

    @Test
    void aHelpersFailureReachesTheCallerAndTheWorkersGoOn() {
        Thread caller = Thread.currentThread();
        RuntimeException failure = new IllegalStateException("failed");
        Phaser bothStarted = new Phaser(2);
        try (Workers workers = new Workers(2)) {
            assertThatThrownBy(() -> workers.run(2, task -> {
                        bothStarted.arriveAndAwaitAdvance();
                        if (!Thread.currentThread().equals(caller)) {
                            throw failure;
                        }
                    }))
                    .isSameAs(failure);
            AtomicInteger done = new AtomicInteger();
            workers.run(100, task -> done.incrementAndGet());
            assertThat(done).hasValue(100);
        }
    }

    @Test
    void anInterruptLosesNoTaskAndIsKept() {
        AtomicInteger done = new AtomicInteger();
        Thread.currentThread().interrupt();
        try (Workers workers = new Workers(3)) {
            workers.run(100, task -> done.incrementAndGet());
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(done).hasValue(100);
    }

    @Test
    void interruptibleWorkersStartNoFurtherTaskAndTheirThreadsEnd() {
        Thread caller = Thread.currentThread();
        Phaser bothStarted = new Phaser(2);
        AtomicBoolean interrupted = new AtomicBoolean();
        List<Thread> ran = new CopyOnWriteArrayList<>();
        try (Workers workers = Workers.interruptible(2)) {
            assertThatThrownBy(() -> workers.run(100, task -> {
                        ran.add(Thread.currentThread());
                        if (task >= 2) {
                            return;
                        }
                        bothStarted.arriveAndAwaitAdvance();
                        if (Thread.currentThread().equals(caller)) {
                            caller.interrupt();
                            interrupted.set(true);
                        } else {
                            while (!interrupted.get() || caller.getState() != Thread.State.WAITING) {
                                Thread.onSpinWait();
                            }
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(ran).hasSize(2).filteredOn(Thread::isAlive).containsExactly(caller);
    }
}
