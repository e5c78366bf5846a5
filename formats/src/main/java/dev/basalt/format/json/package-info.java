/**
 * JSON and JSON Lines as a file format. {@code Records} parses a window's values into a {@code JsonTape}, {@code InferredSchema} finds
 * their types in a sample, and {@code Assembler} builds a vector from the tape when a query asks for a column.
 */
@NullMarked
package dev.basalt.format.json;

import org.jspecify.annotations.NullMarked;
