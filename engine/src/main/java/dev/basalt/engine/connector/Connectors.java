package dev.basalt.engine.connector;

import java.util.List;
import java.util.ServiceLoader;

/** The connectors on the class path. */
public final class Connectors {
    private static final List<Connector> INSTALLED =
            ServiceLoader.load(Connector.class, Connector.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private Connectors() {}

    public static List<Connector> installed() {
        return INSTALLED;
    }

    public static List<FileFormat> fileFormats() {
        return INSTALLED.stream()
                .filter(FileFormat.class::isInstance)
                .map(FileFormat.class::cast)
                .toList();
    }
}
