package dev.basalt.bench.fuzz.change;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/** Chooses each statement of a script, from the tables and the transaction that those before it have left. */
final class ScriptGenerator {
    private static final List<String> SETTINGS = List.of(
            "batch_size = 2",
            "batch_size = 65",
            "batch_size = 4096",
            "threads = 1",
            "threads = 4",
            "simd = false",
            "simd = true",
            "dynamic_filters = false",
            "dynamic_filters = true",
            "disabled_optimizers = 'all'",
            "disabled_optimizers = ''",
            "debug_force_spilling = true",
            "debug_force_spilling = false");

    private static final int FEW_ROWS = 8;
    private static final int SEVERAL_CHUNKS = 4_500;
    private static final int SEVERAL_ROW_GROUPS = 130_000;

    /** So few that each prepared statement runs several times. */
    private static final int PREPARED_SHAPES = 5;

    private final Dice dice;
    private final DefinitionGenerator definitions;
    private final int rows;
    private final long firstShape;
    private final Deque<String> opening =
            new ArrayDeque<>(List.of("CREATE TYPE mood AS ENUM ('sad', 'ok', 'glad')", "CREATE SCHEMA s"));

    ScriptGenerator(long seed) {
        dice = new Dice(new SplittableRandom(seed));
        definitions = new DefinitionGenerator(dice);
        rows = dice.percent(96) ? FEW_ROWS : dice.percent(95) ? SEVERAL_CHUNKS : SEVERAL_ROW_GROUPS;
        firstShape = dice.random().nextLong();
    }

    ScriptStep next(List<ListedTable> tables, Engines.State state) {
        if (!opening.isEmpty()) {
            return new ScriptStep(ScriptStep.Kind.DEFINITION, opening.removeFirst());
        }
        if (state != Engines.State.AUTO_COMMIT && dice.percent(state == Engines.State.ABORTED ? 90 : 18)) {
            return new ScriptStep(ScriptStep.Kind.END, dice.of("COMMIT", "ROLLBACK"));
        }
        if (state == Engines.State.AUTO_COMMIT && dice.percent(8)) {
            return new ScriptStep(ScriptStep.Kind.BEGIN, "BEGIN");
        }
        if (state != Engines.State.ABORTED && dice.percent(3)) {
            return new ScriptStep(
                    ScriptStep.Kind.SETTING,
                    "SET " + dice.of(SETTINGS.subList(rows == SEVERAL_ROW_GROUPS ? 1 : 0, SETTINGS.size())));
        }
        if (tables.size() < 2 || dice.percent(14)) {
            return new ScriptStep(
                    ScriptStep.Kind.DEFINITION, definitions.next(tables, state == Engines.State.AUTO_COMMIT));
        }
        boolean isPrepared = dice.percent(35);
        Dice shape = isPrepared ? new Dice(new SplittableRandom(firstShape + dice.below(PREPARED_SHAPES))) : dice;
        ListedTable table = shape.of(tables);
        return new RowsGenerator(shape, dice, table, shape.of(tables), rows, isPrepared)
                .generate(nameOf(table, tables));
    }

    /** The shortest name that finds the table. A temporary table hides another of its name. */
    private static String nameOf(ListedTable table, List<ListedTable> tables) {
        if (table.schema().equals("s")) {
            return "s." + table.name();
        }
        boolean isHidden = tables.stream()
                .anyMatch(other -> other != table
                        && other.catalog().equals("temp")
                        && other.name().equals(table.name()));
        return isHidden ? table.fullName() : table.name();
    }
}
