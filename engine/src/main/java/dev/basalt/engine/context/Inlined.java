package dev.basalt.engine.context;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that runs once per row, or a class of such methods, which the JIT should be free to inline. The build keeps it from
 * inlining any other method that has a loop or calls much code; {@code tools/LimitInlining.java} says why.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Inlined {}
