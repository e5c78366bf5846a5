package dev.basalt.format.arrow.schema;

import dev.basalt.engine.plan.source.Field;
import java.io.Serializable;
import java.util.List;

/**
 * The columns of a schema.
 *
 * @param arrays an array for each field, which must not be read if the field is refused
 */
public record ArrowColumns(List<Field> fields, List<Array> arrays) implements Serializable {}
