package dev.basalt.spark.run;

import dev.basalt.engine.error.ErrorCode;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Where a task finds an earlier stage's blocks. */
sealed interface Feed extends Serializable {
    Iterator<byte[]> read(int partition, TaskContext context);

    record Sent(List<Parcel> partitions) implements Feed {
        @Override
        public Iterator<byte[]> read(int partition, TaskContext context) {
            return partitions.get(partition).open().iterator();
        }
    }

    /** An RDD forgets its partitions on the way to a task, so they travel beside it. */
    record Shuffled(RDD<Tuple2<Integer, byte[]>> rdd, Partition[] partitions) implements Feed {
        /** Spark throws its checked exceptions undeclared. They are wrapped so that the operators unwind; Spark still knows a failed fetch. */
        @Override
        public Iterator<byte[]> read(int partition, TaskContext context) {
            Iterator<Tuple2<Integer, byte[]>> records =
                    declared(() -> CollectionConverters.asJava(rdd.iterator(partitions[partition], context)));
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return declared(records::hasNext);
                }

                @Override
                public byte[] next() {
                    return declared(records::next)._2();
                }
            };
        }

        private static <T> T declared(Callable<T> fetch) {
            try {
                return fetch.call();
            } catch (Exception e) {
                throw ErrorCode.IO.error("a stage's output cannot be fetched: " + e.getMessage(), e);
            }
        }
    }
}
