package dev.basalt.engine.connector;

import dev.basalt.engine.type.Type;

/** What CREATE TYPE makes. */
public record NamedType(String name, Type type, Comments comments) implements CatalogEntry {}
