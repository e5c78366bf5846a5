package dev.basalt.engine.function.nested;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.Trait.NEVER_FAILS;
import static dev.basalt.engine.function.Trait.SEES_NULLS;
import static dev.basalt.engine.function.declare.Overload.ANY;
import static dev.basalt.engine.type.Type.Kind.BIGINT;
import static dev.basalt.engine.type.Type.Kind.BOOLEAN;
import static dev.basalt.engine.type.Type.Kind.INTEGER;
import static dev.basalt.engine.type.Type.Kind.LIST;
import static dev.basalt.engine.type.Type.Kind.MAP;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.Argument;
import dev.basalt.engine.function.Trait;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.declare.Implementation;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The declarations of the functions of lists. */
public final class Lists {
    private Lists() {}

    public static void declare(Declarations<Body> functions) {
        declareMaking(functions);
        declareParts(functions);
        declareSearches(functions);
        declareSorts(functions);
    }

    /** The overload of {@code length}. */
    public static void addLength(Declarations<Body> functions) {
        functions.addGeneric(
                List.of(LIST),
                BIGINT,
                arguments -> Implementation.of(List.of(first(arguments)), Type.BIGINT, Reshaping::length, NEVER_FAILS));
    }

    /** The overloads of {@code contains}. */
    public static void addContains(Declarations<Body> functions) {
        functions.addGeneric(List.of(LIST, ANY), BOOLEAN, arguments -> search(arguments, Search.Answer.CONTAINS));
        functions.addGeneric(List.of(MAP, ANY), BOOLEAN, arguments -> Maps.lookUp(arguments, Search.Answer.CONTAINS));
    }

    /** The overload of {@code repeat}. */
    public static void addRepeat(Declarations<Body> functions) {
        functions.addGeneric(List.of(LIST, BIGINT), LIST, arguments -> reshaped(arguments, Reshaping::repeat));
    }

    /** Whether {@code ||} or {@code concat} joins lists, and not text. */
    public static boolean areJoined(List<Argument> arguments) {
        return arguments.stream().anyMatch(argument -> argument.type().kind() == LIST);
    }

    public static Implementation<Body> concat(List<Argument> arguments, Trait... traits) {
        Type type = GenericParameters.commonList(arguments);
        return Implementation.of(Collections.nCopies(arguments.size(), type), type, Combining::concat, traits);
    }

    private static void declareMaking(Declarations<Body> functions) {
        if (functions.declares(
                "list_value list_pack",
                "The list of the arguments, also written in square brackets.",
                "[1, NULL, 3]",
                "[1, NULL, 3]")) {
            functions.plays(Role.LISTS_ARGUMENTS);
            functions.addGeneric(List.of(), LIST, Lists::listOf);
            functions.addVariadic(List.of(ANY), LIST, Lists::listOf);
        }
        if (functions.declares(
                "list_concat list_cat array_concat array_cat",
                "Joins lists, skipping NULL ones.",
                "list_concat([1], NULL, [2])",
                "[1, 2]")) {
            functions.addVariadic(List.of(LIST), LIST, arguments -> concat(arguments, SEES_NULLS));
        }
        if (functions.declares(
                "list_zip array_zip",
                "Tuples of the lists' elements, as many as the longest has or, after a last argument true, the"
                        + " shortest.",
                "list_zip([1, 2], ['a'])",
                "[(1, a), (2, NULL)]")) {
            functions.addGeneric(List.of(LIST), LIST, Lists::zip);
            functions.addVariadic(List.of(LIST, ANY), LIST, Lists::zip);
        }
        if (functions.declares(
                "list_resize array_resize",
                "Cuts a list to a length, or fills it with a value or NULL.",
                "list_resize([1], 3, 0)",
                "[1, 0, 0]")) {
            functions.addGeneric(List.of(LIST, BIGINT), LIST, Lists::resize);
            functions.addGeneric(List.of(LIST, BIGINT, ANY), LIST, Lists::resize);
        }
        if (functions.declares("flatten", "Joins the lists in a list.", "flatten([[1, 2], NULL, [3]])", "[1, 2, 3]")) {
            functions.addGeneric(List.of(LIST), LIST, arguments -> {
                Type inner = GenericParameters.list(Argument.of(first(arguments).element()));
                return Implementation.of(List.of(Type.list(inner)), inner, Reshaping::flatten);
            });
        }
        if (functions.declares(
                "range", "The values from a start, or 0, in steps up to an end.", "range(2, 8, 3)", "[2, 5]")) {
            Ranges.add(functions, false);
        }
        if (functions.declares(
                "generate_series", "As range, with the end included.", "generate_series(2, 8, 3)", "[2, 5, 8]")) {
            Ranges.add(functions, true);
        }
    }

    private static void declareParts(Declarations<Body> functions) {
        if (functions.declares(
                "list_extract list_element array_extract",
                "The element at a place, counted from 1 or back from -1; NULL if there is none.",
                "[4, 5, 6][-1]",
                "6")) {
            functions.addGeneric(
                    List.of(LIST, BIGINT),
                    ANY,
                    arguments -> Implementation.of(
                            List.of(first(arguments), Type.BIGINT),
                            first(arguments).element(),
                            Reshaping::extract,
                            NEVER_FAILS));
        }
        if (functions.declares(
                "list_slice array_slice",
                "The elements from one place through another, perhaps in steps.",
                "[4, 5, 6][2:3]",
                "[5, 6]")) {
            functions.addGeneric(
                    List.of(LIST, BIGINT, BIGINT), LIST, arguments -> reshaped(arguments, Reshaping::slice));
            functions.addGeneric(
                    List.of(LIST, BIGINT, BIGINT, BIGINT), LIST, arguments -> reshaped(arguments, Reshaping::slice));
        }
        if (functions.declares(
                "list_select array_select",
                "The elements at the listed places.",
                "list_select([4, 5, 6], [3, 1])",
                "[6, 4]")) {
            addSelection(functions, Type.BIGINT);
        }
        if (functions.declares(
                "list_where array_where",
                "The elements in whose places the second list is true.",
                "list_where([4, 5], [false, true])",
                "[5]")) {
            addSelection(functions, Type.BOOLEAN);
        }
        if (functions.declares(
                "array_length",
                "The number of elements. A second argument, the dimension, must be 1.",
                "array_length([4, 5])",
                "2")) {
            addLength(functions);
            functions.addGeneric(List.of(LIST, BIGINT), BIGINT, arguments -> {
                if (arguments.getLast().requireConstant("the dimension").bits() != 1) {
                    throw ErrorCode.UNSUPPORTED.error("array_length of a dimension other than 1 is not supported");
                }
                return Implementation.of(
                        List.of(first(arguments), Type.BIGINT), Type.BIGINT, Reshaping::length, NEVER_FAILS);
            });
        }
    }

    private static void declareSearches(Declarations<Body> functions) {
        if (functions.declares(
                "list_contains list_has array_contains array_has",
                "Whether a list has a value.",
                "list_contains([4, NULL], 5)",
                "false")) {
            functions.plays(Role.COMPARES_ELEMENTS, Role.TESTS_MEMBERSHIP);
            functions.addGeneric(List.of(LIST, ANY), BOOLEAN, arguments -> search(arguments, Search.Answer.CONTAINS));
        }
        if (functions.declares(
                "list_position list_indexof array_position array_indexof",
                "The first place of a value, which may be NULL; NULL if it has none.",
                "list_position([4, 5], 5)",
                "2")) {
            functions.plays(Role.COMPARES_ELEMENTS);
            functions.addGeneric(List.of(LIST, ANY), INTEGER, arguments -> search(arguments, Search.Answer.POSITION));
        }
        if (functions.declares(
                "list_has_any array_has_any &&",
                "Whether two lists share an element that is not NULL.",
                "list_has_any([1, 2], [2, 3])",
                "true")) {
            addTest(functions, site -> ListSets.has(site, false, 1));
        }
        if (functions.declares(
                "list_has_all array_has_all @>",
                "Whether the first list has all elements of the second that are not NULL.",
                "list_has_all([1, 2], [2, 3])",
                "false")) {
            addTest(functions, site -> ListSets.has(site, true, 0));
        }
        if (functions.declares("<@", "As list_has_all, with the lists exchanged.", "[2] <@ [2, 3]", "true")) {
            addTest(functions, site -> ListSets.has(site, true, 1));
        }
        if (functions.declares(
                "list_distinct array_distinct",
                "The first of each value, without NULL.",
                "list_distinct([4, NULL, 4])",
                "[4]")) {
            functions.addGeneric(List.of(LIST), LIST, Lists::distinct);
        }
        if (functions.declares(
                "list_intersect array_intersect",
                "The distinct values that both lists have, without NULL.",
                "list_intersect([1, 2], [2, 3])",
                "[2]")) {
            functions.addGeneric(List.of(LIST, LIST), LIST, Lists::distinct);
        }
    }

    private static void declareSorts(Declarations<Body> functions) {
        if (functions.declares(
                "list_sort array_sort",
                "Sorts a list. The options are 'ASC' or 'DESC', and 'NULLS FIRST' or 'NULLS LAST'.",
                "list_sort([2, NULL, 1])",
                "[1, 2, NULL]")) {
            functions.plays(Role.SORTS_LIST);
            addSort(functions, false, false);
        }
        if (functions.declares(
                "list_reverse_sort array_reverse_sort",
                "Sorts a list in descending order.",
                "list_reverse_sort([1, NULL, 2])",
                "[2, 1, NULL]")) {
            functions.plays(Role.SORTS_LIST_DESCENDING);
            addSort(functions, true, false);
        }
        if (functions.declares(
                "list_grade_up array_grade_up grade_up",
                "The places of the elements, in the order that list_sort gives them.",
                "list_grade_up([30, 10, 20])",
                "[2, 3, 1]")) {
            functions.plays(Role.COMPARES_ELEMENTS, Role.GRADES_LIST);
            addSort(functions, false, true);
        }
    }

    private static Type first(List<Argument> arguments) {
        return GenericParameters.list(arguments.getFirst());
    }

    private static Implementation<Body> listOf(List<Argument> arguments) {
        Type element = GenericParameters.common(arguments);
        return Implementation.of(
                Collections.nCopies(arguments.size(), element),
                Type.list(element),
                Combining::list,
                SEES_NULLS,
                NEVER_FAILS);
    }

    private static Implementation<Body> zip(List<Argument> arguments) {
        boolean hasFlag = arguments.getLast().type().equals(Type.BOOLEAN);
        List<Type> parameters = new ArrayList<>(arguments.stream()
                .limit(arguments.size() - (hasFlag ? 1L : 0L))
                .map(GenericParameters::list)
                .toList());
        Type result =
                Type.list(Type.tuple(parameters.stream().map(Type::element).toList()));
        if (hasFlag) {
            parameters.add(Type.BOOLEAN);
        }
        return Implementation.of(parameters, result, Combining::zip, SEES_NULLS);
    }

    private static Implementation<Body> resize(List<Argument> arguments) {
        Type element = arguments.size() > 2 && first(arguments).element().equals(Type.NULL)
                ? arguments.getLast().type()
                : first(arguments).element();
        return Implementation.of(
                List.of(Type.list(element), Type.BIGINT, element).subList(0, arguments.size()),
                Type.list(element),
                Combining::resize,
                SEES_NULLS);
    }

    /** From a list and some numbers to a list of the same type. */
    private static Implementation<Body> reshaped(List<Argument> arguments, Body body) {
        List<Type> parameters = new ArrayList<>(Collections.nCopies(arguments.size(), Type.BIGINT));
        parameters.set(0, first(arguments));
        return Implementation.of(parameters, first(arguments), body);
    }

    private static Implementation<Body> search(List<Argument> arguments, Search.Answer answer) {
        Type element = GenericParameters.meeting(first(arguments).element(), arguments.getLast());
        List<Type> parameters = List.of(Type.list(element), element);
        Body body = site -> new Search(site, answer);
        return answer == Search.Answer.CONTAINS
                ? Implementation.of(parameters, Type.BOOLEAN, body, NEVER_FAILS, COSTLY)
                : Implementation.of(parameters, Type.INTEGER, body, NEVER_FAILS, COSTLY, SEES_NULLS);
    }

    private static Implementation<Body> distinct(List<Argument> arguments) {
        Type type = GenericParameters.commonList(arguments);
        return Implementation.of(
                Collections.nCopies(arguments.size(), type), type, ListSets::distinct, NEVER_FAILS, COSTLY);
    }

    private static void addSelection(Declarations<Body> functions, Type selector) {
        functions.addGeneric(
                List.of(LIST, LIST),
                LIST,
                arguments -> Implementation.of(
                        List.of(first(arguments), Type.list(selector)), first(arguments), Reshaping::select));
    }

    private static void addTest(Declarations<Body> functions, Body body) {
        functions.addGeneric(
                List.of(LIST, LIST),
                BOOLEAN,
                arguments -> Implementation.of(
                        Collections.nCopies(2, GenericParameters.commonList(arguments)),
                        Type.BOOLEAN,
                        body,
                        NEVER_FAILS,
                        COSTLY));
    }

    private static void addSort(Declarations<Body> functions, boolean reversed, boolean givesIndexes) {
        functions.addGeneric(List.of(LIST), LIST, arguments -> ListSort.bind(arguments, reversed, givesIndexes));
        functions.addVariadic(
                List.of(LIST, VARCHAR), LIST, arguments -> ListSort.bind(arguments, reversed, givesIndexes));
    }
}
