package dev.basalt.engine.catalog;

import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.List;
import java.util.function.Function;

/** A function that the application has added for use in FROM. It gets constants of its parameters' types. */
public record TableFunction(List<Type> parameters, Function<List<Value>, TableSource> body) {}
