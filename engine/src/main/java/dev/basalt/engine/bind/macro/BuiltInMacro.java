package dev.basalt.engine.bind.macro;

import dev.basalt.engine.plan.Expression;

/** A function that the binder itself gives a meaning, because it takes names or a lambda, or is short for other calls. */
public interface BuiltInMacro {
    Expression bind(BuiltInMacroCall call);
}
