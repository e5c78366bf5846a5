/**
 * Regular expressions in RE2's syntax, on UTF-8 bytes, in linear time. One parser resolves every flag and class into a tree, which
 * all matchers run. A backtracker is several times faster than an automaton on everyday expressions and short texts, so it goes
 * first, with a number of steps in proportion to the text. When those are used up, SafeRE takes over, or a Pike VM for the few
 * constructs that SafeRE reads as the JDK does.
 */
@NullMarked
package dev.basalt.engine.function.regex;

import org.jspecify.annotations.NullMarked;
