package dev.basalt.engine.function;

import dev.basalt.engine.function.declare.Declaration;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.general.GeneralFunctions;
import dev.basalt.engine.function.general.Sleep;
import dev.basalt.engine.function.json.JsonFunctions;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.nested.Downsampling;
import dev.basalt.engine.function.nested.ListAggregates;
import dev.basalt.engine.function.nested.Lists;
import dev.basalt.engine.function.nested.Maps;
import dev.basalt.engine.function.numeric.Arithmetic;
import dev.basalt.engine.function.numeric.Bitwise;
import dev.basalt.engine.function.numeric.ExactQuotients;
import dev.basalt.engine.function.numeric.Mathematics;
import dev.basalt.engine.function.numeric.Rounding;
import dev.basalt.engine.function.text.Encodings;
import dev.basalt.engine.function.text.Languages;
import dev.basalt.engine.function.text.Matching;
import dev.basalt.engine.function.text.Notations;
import dev.basalt.engine.function.text.PathJoin;
import dev.basalt.engine.function.text.RegularExpressions;
import dev.basalt.engine.function.text.Rewriting;
import dev.basalt.engine.function.text.Similarity;
import dev.basalt.engine.function.text.SizeTexts;
import dev.basalt.engine.function.text.Splitting;
import dev.basalt.engine.function.text.Substrings;
import dev.basalt.engine.function.time.Construction;
import dev.basalt.engine.function.time.Extraction;
import dev.basalt.engine.function.time.Formatting;
import dev.basalt.engine.function.time.Periods;
import dev.basalt.engine.function.variant.VariantFunctions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The families of scalar functions. They are searched, and so loaded, in this order: the most used come first. */
enum ScalarFamily {
    OPERATORS("Arithmetic operators"),
    MATCHING("Matching text"),
    SUBSTRINGS("Lengths and parts of strings"),
    EXTRACTION("Parts of dates and times"),
    CONSTRUCTION("Making dates, times and intervals"),
    PERIODS("Periods of time"),
    ROUNDING("Rounding"),
    REWRITING("Building strings"),
    REGULAR_EXPRESSIONS("Regular expressions"),
    GENERAL("Functions of any type"),
    FORMATTING("Dates as text"),
    MATHEMATICS("Mathematics"),
    BITWISE("Bits"),
    ENCODINGS("Digests and encodings"),
    LISTS("Lists"),
    MAPS("Structs, unions and maps"),
    SPLITTING("Splitting strings and paths"),
    JSON("JSON"),
    VARIANTS("Variants"),
    NOTATIONS("Formats and notations"),
    LIST_AGGREGATES("Aggregates of lists"),
    SIMILARITY("Similarity of strings"),
    RARE("Other functions");

    private final String title;

    ScalarFamily(String title) {
        this.title = title;
    }

    /** The family's heading in the reference. */
    String title() {
        return title;
    }

    /** The function with a name, if this family has it; with {@code null}, all its functions. */
    List<Declaration<Body>> declarations(@Nullable String name) {
        Declarations<Body> functions = new Declarations<>(name);
        switch (this) {
            case OPERATORS -> Arithmetic.declare(functions);
            case MATCHING -> Matching.declare(functions);
            case SUBSTRINGS -> Substrings.declare(functions);
            case EXTRACTION -> Extraction.declare(functions);
            case CONSTRUCTION -> Construction.declare(functions);
            case PERIODS -> Periods.declare(functions);
            case ROUNDING -> Rounding.declare(functions);
            case REWRITING -> Rewriting.declare(functions);
            case REGULAR_EXPRESSIONS -> RegularExpressions.declare(functions);
            case GENERAL -> GeneralFunctions.declare(functions);
            case FORMATTING -> Formatting.declare(functions);
            case MATHEMATICS -> Mathematics.declare(functions);
            case BITWISE -> Bitwise.declare(functions);
            case ENCODINGS -> Encodings.declare(functions);
            case LISTS -> Lists.declare(functions);
            case SPLITTING -> Splitting.declare(functions);
            case JSON -> {
                JsonFunctions.declare(functions);
                functions.found().forEach(function -> function.roles().add(Role.READS_JSON));
            }
            case VARIANTS -> VariantFunctions.declare(functions);
            case NOTATIONS -> Notations.declare(functions);
            case SIMILARITY -> Similarity.declare(functions);
            case MAPS -> Maps.declare(functions);
            case LIST_AGGREGATES -> ListAggregates.declare(functions);
            case RARE -> {
                Languages.declare(functions);
                ExactQuotients.declare(functions);
                PathJoin.declare(functions);
                SizeTexts.declare(functions);
                Downsampling.declare(functions);
                Sleep.declare(functions);
            }
        }
        return functions.found();
    }
}
