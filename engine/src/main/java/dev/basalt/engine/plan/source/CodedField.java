package dev.basalt.engine.plan.source;

import dev.basalt.engine.function.ScalarKernel;

/**
 * A table with one more field at the end, an INTEGER code for each string of another field. Equal strings have equal codes, others have different
 * ones, and NULL has NULL. Their order means nothing.
 *
 * @param lookup turns codes back into strings
 * @param cachedBytes what must stay in memory for that to be quick
 */
public record CodedField(TableSource source, ScalarKernel.Factory lookup, long cachedBytes) {}
