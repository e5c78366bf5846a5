package dev.basalt.engine.connector;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** The connectors on the class path. */
public final class Connectors {
    private static final List<Connector> INSTALLED =
            ServiceLoader.load(Connector.class, Connector.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private static final Map<String, String> MODULES = Map.of(
            "s3",
            "basalt-s3",
            "iceberg",
            "basalt-iceberg",
            "delta",
            "basalt-delta",
            "jdbc",
            "basalt-jdbc-source",
            "xlsx",
            "basalt-xlsx");

    private Connectors() {}

    public static List<Connector> installed() {
        return INSTALLED;
    }

    public static Optional<SecretKind> secretKind(String type) {
        return INSTALLED.stream()
                .flatMap(connector -> connector.secretKinds().stream())
                .filter(kind -> kind.type().equals(type))
                .findFirst();
    }

    /** The end of the error for a type that no connector has. It is empty unless one of Basalt's optional modules has the type. */
    public static String moduleHint(String type) {
        String module = MODULES.get(type);
        return module == null ? "" : "; add dev.basalt:" + module + " to the class path";
    }

    public static List<FileFormat> fileFormats() {
        return INSTALLED.stream()
                .filter(FileFormat.class::isInstance)
                .map(FileFormat.class::cast)
                .toList();
    }
}
