/**
 * Excel workbooks, which are ZIP archives of XML parts. A sheet is read as a stream of rows, once for a sample that finds its table and
 * once for the scan. It is written as pieces that are compressed independently.
 */
@NullMarked
package dev.basalt.format.xlsx;

import org.jspecify.annotations.NullMarked;
