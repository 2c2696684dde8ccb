package org.rankfit.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.rankfit.internal.partitions.Sum;
import scala.Tuple2;

/**
 * One large value in each partition of an RDD. Whatever meets from several partitions does so in their order, so that
 * a partition which is computed again has the same bits.
 */
final class Spread<T> {
    /** The driver adds up to so many answers itself. More are added in groups first. */
    private static final int MOST_ANSWERS = 64;

    private final TaskRdd<Box<T>> rdd;

    private record Letter<M>(int from, M message) implements Serializable {}

    private Spread(TaskRdd<Box<T>> rdd) {
        this.rdd = rdd;
    }

    /** Returns what a function makes of all the values that are addressed to each of so many partitions. */
    @SuppressWarnings("unchecked")
    static <M, T> Spread<T> gather(
            JavaRDD<Tuple2<Integer, Box<M>>> addressed, int partitions, Function<List<M>, T> merge) {
        RDD<?> shuffled = JavaPairRDD.fromJavaRDD(addressed)
                .partitionBy(new HashPartitioner(partitions))
                .rdd();
        return new Spread<>(new TaskRdd<>(
                (index, inputs) -> {
                    List<M> received = new ArrayList<>();
                    inputs.get(0).forEachRemaining(pair -> received.add(((Tuple2<Integer, Box<M>>) pair)._2().value));
                    return one(merge.call(received));
                },
                shuffled));
    }

    int size() {
        return rdd.getNumPartitions();
    }

    <R> Spread<R> map(Function<T, R> function) {
        return new Spread<>(new TaskRdd<>((index, inputs) -> one(function.call(only(inputs.get(0)))), rdd));
    }

    /** Tasks run where this one is cached, rather than where the other is. */
    <U, R> Spread<R> zip(Spread<U> other, Function2<T, U, R> function) {
        return new Spread<>(new TaskRdd<>(
                (index, inputs) -> one(function.call(only(inputs.get(0)), only(inputs.get(1)))), rdd, other.rdd));
    }

    <R> JavaRDD<R> flatMap(FlatMapFunction<T, R> function) {
        return new TaskRdd<>((index, inputs) -> function.call(only(inputs.get(0))), rdd).toJavaRDD();
    }

    /** Sends messages to some of so many partitions. Each gets its own by their senders. */
    <M> Spread<SortedMap<Integer, M>> send(int partitions, Function<T, Map<Integer, M>> messages) {
        return post(partitions, (from, value) -> messages.call(value));
    }

    /** Returns the sum of values that are {@link Sum}s. */
    T sum() {
        Spread<T> answers = this;
        while (answers.size() > MOST_ANSWERS) {
            answers = answers.<T>post(
                            (answers.size() - 1) / MOST_ANSWERS + 1,
                            (from, answer) -> Map.of(from / MOST_ANSWERS, answer))
                    .map(group -> group.values().stream().reduce(Spread::plus).orElseThrow());
        }
        return answers.collect().stream().reduce(Spread::plus).orElseThrow();
    }

    List<T> collect() {
        return rdd.heads().stream().map(box -> box.value).toList();
    }

    /** Caches the values once they are computed. */
    Spread<T> keep() {
        rdd.persist(StorageLevel.MEMORY_AND_DISK());
        return this;
    }

    /**
     * Caches the values, and forgets how they were made once a job has computed them. They must then outlive the loss of
     * an executor, in the session's checkpoint folder or else on a second executor.
     */
    Spread<T> keepWithoutLineage() {
        if (rdd.context().getCheckpointDir().isDefined()) {
            keep().rdd.checkpoint();
        } else {
            rdd.persist(rdd.context().isLocal() ? StorageLevel.MEMORY_AND_DISK() : StorageLevel.MEMORY_AND_DISK_2());
            rdd.localCheckpoint();
        }
        return this;
    }

    /** Frees the cache, and deletes any checkpoint. */
    void release() {
        // The context's own call does not warn that a checkpoint is lost, which is meant here.
        rdd.context().unpersistRDD(rdd.id(), false);
        if (rdd.getCheckpointFile().isDefined()) {
            Folders.delete(rdd.getCheckpointFile().get(), rdd.context().hadoopConfiguration());
        }
    }

    private <M> Spread<SortedMap<Integer, M>> post(int partitions, Function2<Integer, T, Map<Integer, M>> messages) {
        TaskRdd<Tuple2<Integer, Box<Letter<M>>>> letters = new TaskRdd<>(
                (from, inputs) -> messages.call(from, only(inputs.get(0))).entrySet().stream()
                        .map(entry -> new Tuple2<>(entry.getKey(), new Box<>(new Letter<>(from, entry.getValue()))))
                        .iterator(),
                rdd);
        return gather(letters.toJavaRDD(), partitions, received -> {
            SortedMap<Integer, M> bySender = new TreeMap<>();
            received.forEach(letter -> bySender.put(letter.from, letter.message));
            return bySender;
        });
    }

    @SuppressWarnings("unchecked")
    private static <T> T plus(T sum, T other) {
        return ((Sum<T>) sum).plus(other);
    }

    private static <T> Iterator<Box<T>> one(T value) {
        return List.of(new Box<>(value)).iterator();
    }

    /** Reads to the end, which gives up the lock on a cached partition. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T only(Iterator<?> values) {
        T value = ((Box<T>) values.next()).value;
        if (values.hasNext()) {
            throw new IllegalStateException("a partition holds several blocks");
        }
        return value;
    }
}
