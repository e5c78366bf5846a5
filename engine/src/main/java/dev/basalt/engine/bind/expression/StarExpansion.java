package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.query.SelectItem;
import dev.basalt.engine.bind.scope.Environment;
import dev.basalt.engine.bind.scope.NameIndex;
import dev.basalt.engine.bind.scope.Scope;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.function.declare.Role;
import dev.basalt.engine.plan.Column;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.QueryNode;
import dev.basalt.engine.syntax.tree.Trees;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Expands the expressions that stand for one expression per column: those with COLUMNS, stars, and {@code * LIKE pattern}. */
public record StarExpansion(Scope scope, Environment environment) {
    /** In an alias, what stands for the column's name or for a group of the pattern. */
    private static final Pattern GROUP = Pattern.compile("\\\\(\\d)");

    private record Member(Expr expr, String name) {}

    /** Each item that stands for several is replaced by these, which have aliases. Stars without an alias stay. */
    public List<QueryNode.SelectItem> items(List<QueryNode.SelectItem> written) {
        List<QueryNode.SelectItem> items = new ArrayList<>();
        for (QueryNode.SelectItem item : written) {
            try {
                expand(item, items);
            } catch (BasaltException error) {
                throw error.at(item.expr().position());
            }
        }
        return items;
    }

    /** As {@link #items}, with stars expanded too. */
    public List<QueryNode.SelectItem> all(List<QueryNode.SelectItem> written) {
        return items(written.stream()
                .map(item -> item.expr() instanceof Expr.Star star
                        ? new QueryNode.SelectItem(new Expr.Columns(star, star.position()), item.alias())
                        : item)
                .toList());
    }

    public List<Expr> expressions(Expr expr) {
        return all(List.of(new QueryNode.SelectItem(expr, null))).stream()
                .map(QueryNode.SelectItem::expr)
                .toList();
    }

    /** A condition must hold for each of its columns. */
    public Expr condition(Expr expr) {
        List<Expr> terms = new ArrayList<>();
        for (Expr term : expr instanceof Expr.And and ? and.terms() : List.of(expr)) {
            items(List.of(new QueryNode.SelectItem(term, null))).forEach(item -> terms.add(item.expr()));
        }
        return terms.size() == 1 ? terms.getFirst() : new Expr.And(terms, expr.position());
    }

    /** A name that finds just this column of the scope, or else its position. */
    public static Expr reference(Scope.Entry entry, Scope scope, int position) {
        List<String> path = entry.path();
        for (int length = Math.min(2, path.size()); length <= path.size(); length++) {
            List<String> qualifier = path.subList(path.size() - length, path.size() - 1);
            if (scope.starred(qualifier, entry.name()).size() == 1) {
                return new Expr.ColumnRef(path.subList(path.size() - length, path.size()), position);
            }
        }
        int index = scope.star(List.of()).indexOf(entry);
        return index < 0 ? new Expr.ColumnRef(path, position) : new Expr.PositionalRef(index + 1, position);
    }

    private void expand(QueryNode.SelectItem item, List<QueryNode.SelectItem> items) {
        Expr.Star matched = matchedStar(item.expr());
        if (item.alias() != null && item.expr() instanceof Expr.Star) {
            items.addAll(all(List.of(item)));
            return;
        }
        if (matched != null) {
            for (Member member :
                    some(members(matched), name -> holds(replace(item.expr(), matched, text(name, matched))))) {
                items.add(new QueryNode.SelectItem(member.expr(), name(item.alias(), member, matched)));
            }
            return;
        }
        if (!hasColumns(item.expr())) {
            items.add(item);
            return;
        }
        if (item.expr() instanceof Expr.Unpack) {
            throw ErrorCode.BINDING.error(
                    "unpacked COLUMNS can only be the arguments of a function or the values of a list");
        }
        Expr expr = Trees.rewrite(
                item.expr(),
                node -> node instanceof QueryNode
                        ? node
                        : node instanceof Expr.Unpack unpack ? expressions(unpack.operand()) : null);
        List<Expr> sets = sets(expr);
        if (sets.isEmpty()) {
            items.add(new QueryNode.SelectItem(expr, item.alias()));
            return;
        }
        if (sets.stream().map(ExprPrinter::print).distinct().count() > 1) {
            throw ErrorCode.BINDING.error("an expression cannot have different COLUMNS");
        }
        Expr selector = ((Expr.Columns) sets.getFirst()).selector();
        for (Member member : selected(selector)) {
            Expr one = Trees.rewrite(
                    expr,
                    node -> node instanceof QueryNode ? node : node instanceof Expr.Columns ? member.expr() : null);
            items.add(new QueryNode.SelectItem(one, name(item.alias(), member, selector)));
        }
    }

    static boolean hasColumns(Expr expr) {
        return !sets(expr).isEmpty();
    }

    private static List<Expr> sets(Expr expr) {
        return Trees.find(expr, Expr.Columns.class::isInstance);
    }

    /** The star whose names an expression tests against a pattern, if it does. */
    private static Expr.@Nullable Star matchedStar(Expr expr) {
        return switch (expr) {
            case Expr.Not not -> matchedStar(not.operand());
            case Expr.Like like when like.operand() instanceof Expr.Star star -> star;
            case Expr.FunctionCall call
            when !call.arguments().isEmpty()
                    && call.arguments().getFirst() instanceof Expr.Star star
                    && FunctionRegistry.plays(call.name(), Role.MATCHES_PATTERN) -> star;
            default -> null;
        };
    }

    private List<Member> selected(Expr selector) {
        if (selector instanceof Expr.Star star) {
            return members(star);
        }
        int position = selector.position();
        List<Member> all = members(new Expr.Star(List.of(), List.of(), List.of(), List.of(), position));
        Expr names = Expr.FunctionCall.of(
                "list_value",
                all.stream().map(member -> text(member.name(), selector)).toList(),
                position);
        Value value = constant(
                selector instanceof Expr.Lambda
                        ? Expr.FunctionCall.of("list_filter", List.of(names, selector), position)
                        : Trees.rewrite(
                                selector,
                                node -> node instanceof QueryNode
                                        ? node
                                        : node instanceof Expr.Star star ? namesOf(star) : null));
        if (!value.isNull() && value.type().equals(Type.VARCHAR)) {
            return some(
                    all,
                    name -> holds(Expr.FunctionCall.of(
                            "regexp_matches",
                            List.of(text(name, selector), text(value.asString(), selector)),
                            position)));
        }
        if (value.isNull()
                || value.type().kind() != Type.Kind.LIST
                || value.parts().stream()
                        .anyMatch(part -> part.isNull() || !part.type().equals(Type.VARCHAR))) {
            throw ErrorCode.BINDING.error("COLUMNS takes a star, a pattern, a list of names or a lambda", position);
        }
        List<String> wanted = value.parts().stream().map(Value::asString).toList();
        List<String> known = all.stream().map(Member::name).toList();
        NameIndex<String> knownIndex = NameIndex.of(known);
        for (String name : wanted) {
            if (knownIndex.indexOf(name) < 0) {
                throw ErrorCode.NAME.error(
                        "column \"%s\" in COLUMNS does not exist.%s"
                                .formatted(name, NameSuggestions.suggestion(name, known)),
                        position);
            }
        }
        NameIndex<String> wantedIndex = NameIndex.of(wanted);
        return some(all, name -> wantedIndex.indexOf(name) >= 0);
    }

    private Expr namesOf(Expr.Star star) {
        return Expr.FunctionCall.of(
                "list_value",
                members(star).stream().map(member -> text(member.name(), star)).toList(),
                star.position());
    }

    private List<Member> members(Expr.Star star) {
        Map<Column, Scope.Entry> entries = new HashMap<>();
        scope.star(star.qualifier()).forEach(entry -> entries.putIfAbsent(entry.column(), entry));
        scope.entries().forEach(entry -> entries.putIfAbsent(entry.column(), entry));
        List<Member> members = new ArrayList<>();
        for (SelectItem item : SelectItem.expand(List.of(new QueryNode.SelectItem(star, null)), scope)) {
            Scope.Entry entry = entries.get(item.starred());
            members.add(
                    new Member(entry == null ? item.expr() : reference(entry, scope, star.position()), item.name()));
        }
        return members;
    }

    private static List<Member> some(List<Member> members, Predicate<String> test) {
        List<Member> found =
                members.stream().filter(member -> test.test(member.name())).toList();
        if (found.isEmpty()) {
            throw ErrorCode.BINDING.error("no column matches among "
                    + members.stream().map(Member::name).collect(Collectors.joining(", ")));
        }
        return found;
    }

    private String name(@Nullable String alias, Member member, Expr selector) {
        if (alias == null) {
            return member.name();
        }
        return GROUP.matcher(alias).replaceAll(group -> {
            if (group.group(1).equals("0")) {
                return Matcher.quoteReplacement(member.name());
            }
            if (selector instanceof Expr.Star || selector instanceof Expr.Lambda) {
                throw ErrorCode.BINDING.error("the alias " + alias + " needs a pattern with groups in COLUMNS");
            }
            Expr number = new Expr.NumberLiteral(group.group(1), Expr.NumberKind.INTEGER, selector.position());
            return Matcher.quoteReplacement(constant(Expr.FunctionCall.of(
                            "regexp_extract",
                            List.of(text(member.name(), selector), selector, number),
                            selector.position()))
                    .asString());
        });
    }

    private static Expr replace(Expr expr, Expr part, Expr replacement) {
        return Trees.rewrite(expr, node -> node.equals(part) ? replacement : null);
    }

    private boolean holds(Expr test) {
        return constant(test).isTrue();
    }

    private Value constant(Expr expr) {
        return ExpressionBinder.constant(expr, environment, null, "COLUMNS");
    }

    private static Expr text(String text, Expr index) {
        return new Expr.StringLiteral(text, index.position());
    }
}
