package dev.basalt.spark.run;

import dev.basalt.bridge.DatabaseProvider;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.session.Database;
import java.util.Map;

/** Opens the locations {@code spark:MASTER}. */
public final class SparkProvider implements DatabaseProvider {
    @Override
    public String scheme() {
        return "spark";
    }

    @Override
    public Database open(String master, Map<String, String> options) {
        if (SparkProvider.class.getClassLoader().getResource("org/apache/spark/SparkContext.class") == null) {
            throw ErrorCode.UNSUPPORTED.error("a Spark master without spark-core on the class path");
        }
        return new Database(Contexts.backendFor(master, options));
    }
}
