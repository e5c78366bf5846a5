package dev.basalt.engine.storage.record;

import dev.basalt.engine.connector.Comments;
import dev.basalt.engine.connector.Macro;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Sequence;
import dev.basalt.engine.connector.TableColumn;
import dev.basalt.engine.connector.TableDefinition;
import dev.basalt.engine.connector.View;
import dev.basalt.engine.storage.encoding.ByteReader;
import dev.basalt.engine.syntax.parse.Parser;
import dev.basalt.engine.syntax.tree.Constraint;
import dev.basalt.engine.syntax.tree.Expr;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.type.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads what a {@link DefinitionWriter} has written, in the same order. */
final class DefinitionReader {
    private final TypeCodec types = new TypeCodec();

    /** A definition that still lacks its keys, and the zone in which those are to be bound. */
    record Unkeyed(TableDefinition table, Zone zone) {}

    Unkeyed table(ByteReader in) {
        String name = in.getText();
        Comments comments = comments(in);
        List<TableColumn> columns = in.getAll(() -> new TableColumn(
                in.getText(),
                types.read(in),
                in.getFlag(),
                in.getOptional(() -> expression(in)),
                in.getOptional(() -> expression(in))));
        return new Unkeyed(
                new TableDefinition(name, columns, in.getAll(() -> constraint(in)), Map.of(), comments),
                Zone.named(in.getText()));
    }

    View view(ByteReader in) {
        String name = in.getText();
        Comments comments = comments(in);
        return new View(name, in.getAll(in::getText), parse(in, Parser::parseQuery), comments);
    }

    Macro macro(ByteReader in) {
        String name = in.getText();
        Comments comments = comments(in);
        return new Macro(name, in.getAll(() -> overload(in)), comments);
    }

    NamedType type(ByteReader in) {
        String name = in.getText();
        Comments comments = comments(in);
        return new NamedType(name, types.read(in), comments);
    }

    Sequence sequence(ByteReader in, Sequence.Counter counter) {
        String name = in.getText();
        Comments comments = comments(in);
        return new Sequence(
                name, in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getFlag(), counter, comments);
    }

    private static Statement.MacroOverload overload(ByteReader in) {
        List<Statement.MacroParameter> parameters = in.getAll(() -> new Statement.MacroParameter(
                in.getText(),
                in.getOptional(() -> Parser.parseType(in.getText())),
                in.getOptional(() -> expression(in)),
                0));
        boolean isTable = in.getFlag();
        return new Statement.MacroOverload(
                parameters,
                isTable ? new Expr.ScalarSubquery(parse(in, Parser::parseQuery), 0) : expression(in),
                isTable);
    }

    private static Constraint constraint(ByteReader in) {
        int kind = in.getByte();
        return switch (kind) {
            case DefinitionWriter.KEY ->
                new Constraint.Key(in.getAll(in::getText), in.getFlag(), in.getOptional(in::getText));
            case DefinitionWriter.INDEX -> new Constraint.Index(in.getText(), in.getAll(() -> expression(in)));
            case DefinitionWriter.CHECK -> new Constraint.Check(expression(in));
            case DefinitionWriter.FOREIGN_KEY ->
                new Constraint.ForeignKey(
                        in.getAll(in::getText), new Name(List.of(in.getText()), 0), in.getAll(in::getText));
            default -> throw RecordKind.unknown("a constraint of the kind " + kind);
        };
    }

    private static Expr expression(ByteReader in) {
        return parse(in, Parser::parseExpression);
    }

    private static Comments comments(ByteReader in) {
        return new Comments(in.getOptional(in::getText), commentsOfParts(in), commentsOfParts(in));
    }

    private static Map<String, String> commentsOfParts(ByteReader in) {
        Map<String, String> parts = new HashMap<>();
        for (int left = in.getCount(); left > 0; left--) {
            parts.put(in.getText(), in.getText());
        }
        return Map.copyOf(parts);
    }

    private static <T> T parse(ByteReader in, Function<String, T> parser) {
        String text = in.getText();
        return DeepStack.call(() -> parser.apply(text));
    }
}
