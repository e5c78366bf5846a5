package dev.basalt.engine.bind.query;

import dev.basalt.engine.bind.scope.ColumnResolver;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.QueryNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One column of a select list whose stars have been expanded.
 *
 * @param starred the column, where {@code expr} is the star that listed it
 * @param aliased whether the query gave it its name
 */
public record SelectItem(Expr expr, @Nullable Column starred, String name, boolean aliased) {
    public static List<SelectItem> expand(List<QueryNode.SelectItem> written, Scope scope) {
        List<SelectItem> items = new ArrayList<>();
        for (QueryNode.SelectItem item : written) {
            String alias = item.alias();
            if (item.expr() instanceof Expr.Star star) {
                expand(star, scope, items);
            } else {
                String name = alias != null ? alias : nameOf(item.expr(), scope);
                items.add(new SelectItem(item.expr(), null, name, alias != null));
            }
        }
        if (items.isEmpty()) {
            throw ErrorCode.BINDING.error(
                    "EXCLUDE leaves no column to select",
                    written.getFirst().expr().position());
        }
        return items;
    }

    /** A column is named as its table spells it. */
    private static String nameOf(Expr expr, Scope scope) {
        if (expr instanceof Expr.ColumnRef(List<String> parts, int unused)) {
            return scope.starred(parts.subList(0, parts.size() - 1), parts.getLast()).stream()
                    .map(Scope.Entry::name)
                    .filter(name -> Names.same(name, parts.getLast()))
                    .findFirst()
                    .orElse(parts.getLast());
        }
        if (expr instanceof Expr.PositionalRef(int index, int ignored)) {
            List<Scope.Entry> entries = scope.star(List.of());
            if (index >= 1 && index <= entries.size()) {
                return entries.get(index - 1).name();
            }
        }
        return ExprPrinter.columnName(expr);
    }

    private static void expand(Expr.Star star, Scope scope, List<SelectItem> items) {
        boolean ofStruct =
                !star.qualifier().isEmpty() && scope.star(star.qualifier()).isEmpty();
        List<Scope.Entry> entries = ofStruct ? scope.fields(star.qualifier()) : scope.row(star.qualifier());
        if (entries.isEmpty()) {
            throw star.qualifier().isEmpty()
                    ? ErrorCode.BINDING.error("* needs a FROM clause", star.position())
                    : ColumnResolver.missingTable(star.qualifier(), scope.tables())
                            .at(star.position());
        }
        boolean ofAll = star.qualifier().isEmpty();
        Scope listed = new Scope(entries);
        Scope excludable = ofAll
                ? new Scope(scope.entries().stream().filter(Scope.Entry::listed).toList())
                : listed;
        star.exclude().forEach(name -> requireListed(name, excludable, "EXCLUDE"));
        star.replace().forEach(replacement -> requireListed(replacement.column(), listed, "REPLACE"));
        Map<Scope.Entry, Scope.Entry> leftCopies = ofAll && !star.rename().isEmpty() ? leftCopies(scope) : Map.of();
        Scope renamable = leftCopies.isEmpty() ? listed : listed.plus(new Scope(List.copyOf(leftCopies.values())));
        star.rename().forEach(rename -> requireListed(rename.column(), renamable, "RENAME"));
        NameIndex<Name> excluded = new NameIndex<>(star.exclude(), Name::last);
        NameIndex<Expr.Replacement> replacements = new NameIndex<>(
                star.replace(), replacement -> replacement.column().last());
        NameIndex<Expr.Rename> renames =
                new NameIndex<>(star.rename(), rename -> rename.column().last());
        for (Scope.Entry entry : ofAll ? withSecondCopies(excluded, scope) : entries) {
            if (isExcluded(entry, excluded)) {
                continue;
            }
            SelectItem item = ofStruct
                    ? new SelectItem(
                            new Expr.FieldAccess(
                                    new Expr.ColumnRef(star.qualifier(), star.position()),
                                    entry.name(),
                                    star.position()),
                            null,
                            entry.name(),
                            false)
                    : new SelectItem(star, entry.column(), entry.name(), false);
            for (Expr.Replacement replacement : replacements.named(entry.name())) {
                if (matches(replacement.column(), entry)) {
                    item = new SelectItem(
                            replacement.value(), null, replacement.column().last(), true);
                }
            }
            for (Expr.Rename rename : renames.named(entry.name())) {
                if (matches(rename.column(), entry)
                        || matches(rename.column(), leftCopies.getOrDefault(entry, entry))) {
                    item = new SelectItem(item.expr(), item.starred(), rename.newName(), true);
                }
            }
            items.add(item);
        }
    }

    /** For each column that USING has made of two, the left one, whose table's name may stand for it. */
    private static Map<Scope.Entry, Scope.Entry> leftCopies(Scope scope) {
        List<Scope.Entry> all = scope.entries();
        Map<Scope.Entry, Scope.Entry> copies = new LinkedHashMap<>();
        for (int ordinal = 0; ordinal < all.size(); ordinal++) {
            Scope.Entry entry = all.get(ordinal);
            if (entry.table() == null && !entry.hidden()) {
                leftCopy(all, ordinal).ifPresent(copy -> copies.put(entry, copy));
            }
        }
        return copies;
    }

    private static Optional<Scope.Entry> leftCopy(List<Scope.Entry> all, int ordinal) {
        return all.subList(ordinal + 1, all.size()).stream()
                .takeWhile(Scope.Entry::hidden)
                .filter(copy -> copy.table() != null)
                .findFirst();
    }

    /** The columns of a star. If it excludes the left copy of a column in USING by its table's name, the right copy takes over. */
    private static List<Scope.Entry> withSecondCopies(NameIndex<Name> excluded, Scope scope) {
        List<Scope.Entry> all = scope.entries();
        List<Scope.Entry> entries = new ArrayList<>();
        Set<String> vacant = new HashSet<>();
        for (int ordinal = 0; ordinal < all.size(); ordinal++) {
            Scope.Entry entry = all.get(ordinal);
            String name = Names.key(entry.name());
            if (entry.hidden()) {
                if (entry.table() != null && !isExcluded(entry, excluded) && vacant.remove(name)) {
                    entries.add(entry);
                }
            } else if (entry.table() == null
                    && leftCopy(all, ordinal)
                            .filter(copy -> isExcluded(copy, excluded))
                            .isPresent()) {
                vacant.add(name);
            } else if (entry.listed()) {
                entries.add(entry);
            }
        }
        return entries;
    }

    private static boolean isExcluded(Scope.Entry entry, NameIndex<Name> excluded) {
        return excluded.named(entry.name()).stream().anyMatch(name -> matches(name, entry));
    }

    private static void requireListed(Name name, Scope scope, String modifier) {
        if (scope.named(name.last()).stream().noneMatch(entry -> matches(name, entry))) {
            String suggestion = NameSuggestions.suggestion(
                    name.last(), scope.entries().stream().map(Scope.Entry::name).toList());
            throw ErrorCode.NAME.error(
                    "column \"%s\" in %s does not exist.%s".formatted(name, modifier, suggestion), name.position());
        }
    }

    private static boolean matches(Name name, Scope.Entry entry) {
        return Names.same(name.last(), entry.name()) && (name.qualifier().isEmpty() || entry.isIn(name.qualifier()));
    }
}
