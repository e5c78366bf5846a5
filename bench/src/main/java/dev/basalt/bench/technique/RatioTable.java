package dev.basalt.bench.technique;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A markdown table in which each cell holds the general path's time, the chosen path's, and how many times faster that is. */
final class RatioTable {
    private final String corner;
    private final Map<String, Map<String, Cell>> rows = new LinkedHashMap<>();

    /** A cell that stands for several cases holds their geometric means. */
    private record Cell(List<Double> general, List<Double> chosen) {
        double ratio() {
            return geometricMean(general) / geometricMean(chosen);
        }
    }

    RatioTable(String corner) {
        this.corner = corner;
    }

    void add(String row, String column, boolean general, double micros) {
        Cell cell = rows.computeIfAbsent(row, unused -> new LinkedHashMap<>())
                .computeIfAbsent(column, ignored -> new Cell(new ArrayList<>(), new ArrayList<>()));
        (general ? cell.general : cell.chosen).add(micros);
    }

    List<String> lines() {
        List<String> columns = rows.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        List<String> lines = new ArrayList<>();
        lines.add("| " + corner + " | " + String.join(" | ", columns) + " | geometric mean |");
        lines.add("| --- ".repeat(columns.size() + 2) + "|");
        rows.forEach((name, cells) -> lines.add(String.format(
                Locale.ROOT,
                "| %s | %s | %.2fx |",
                name,
                columns.stream().map(column -> text(cells.get(column))).collect(Collectors.joining(" | ")),
                geometricMean(cells.values().stream().map(Cell::ratio).toList()))));
        return lines;
    }

    private static String text(@Nullable Cell cell) {
        return cell == null
                ? ""
                : String.format(
                        Locale.ROOT,
                        "%.1f / %.1f = %.1fx",
                        geometricMean(cell.general),
                        geometricMean(cell.chosen),
                        cell.ratio());
    }

    private static double geometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
    }
}
