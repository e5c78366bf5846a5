package dev.basalt.format.csv;

import java.io.Serializable;
import java.util.List;

/**
 * What the options say about records and NULLs.
 *
 * @param padding whether a record with too few fields gets NULLs
 * @param quotedNulls whether a text in quotes can stand for NULL
 */
record RecordRules(boolean padding, boolean ignoreErrors, int longestLine, List<String> nullTexts, boolean quotedNulls)
        implements Serializable {}
