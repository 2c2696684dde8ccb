package org.rankfit.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.Dependency;
import org.apache.spark.OneToOneDependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/**
 * An RDD whose partitions are a function of the same partitions of some others. It does what zipPartitions would. But
 * Spark parses class files to clean each closure that it is given, which took longer than a small sweep's work.
 */
final class TaskRdd<T> extends RDD<T> {
    private final int size;
    private final Task<T> task;

    @FunctionalInterface
    interface Task<T> extends Serializable {
        Iterator<T> run(int index, List<Iterator<?>> inputs) throws Exception;
    }

    private record Index(int index) implements Partition {}

    /** Takes parents that know a partition by its index alone, as shuffles do. Tasks run where the first is cached. */
    TaskRdd(Task<T> task, RDD<?>... parents) {
        super(parents[0].context(), dependencies(parents), tag());
        size = parents[0].getNumPartitions();
        this.task = task;
    }

    /** Computes all the partitions, and returns the first value of each. */
    @SuppressWarnings("unchecked")
    List<T> heads() {
        return Arrays.asList((T[]) context().runJob(this, new Head<T>(), tag()));
    }

    @Override
    public Partition[] getPartitions() {
        return IntStream.range(0, size).mapToObj(Index::new).toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, TaskContext context) {
        List<Iterator<?>> inputs = CollectionConverters.asJava(dependencies()).stream()
                .<Iterator<?>>map(
                        parent -> CollectionConverters.asJava(parent.rdd().iterator(partition, context)))
                .toList();
        try {
            return CollectionConverters.asScala(task.run(partition.index(), inputs));
        } catch (Exception e) {
            // Spark must see a failed fetch as it is, to run the lost stage again.
            throw ExceptionUtils.asRuntimeException(e);
        }
    }

    private static Seq<Dependency<?>> dependencies(RDD<?>... parents) {
        return CollectionConverters.asScala(Arrays.stream(parents)
                        .<Dependency<?>>map(OneToOneDependency::new)
                        .toList())
                .toList();
    }

    private static <T> ClassTag<T> tag() {
        return ClassTag.apply(Object.class);
    }

    private static final class Head<T> extends AbstractFunction2<TaskContext, scala.collection.Iterator<T>, T>
            implements Serializable {
        @Override
        public T apply(TaskContext context, scala.collection.Iterator<T> values) {
            return values.toList().head();
        }
    }
}
