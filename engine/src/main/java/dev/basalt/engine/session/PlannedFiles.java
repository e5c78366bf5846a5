package dev.basalt.engine.session;

import dev.basalt.engine.connector.FileRead;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.Plan;
import dev.basalt.engine.plan.Plans;
import dev.basalt.engine.plan.TableReference;
import dev.basalt.engine.plan.source.Series;
import dev.basalt.engine.plan.source.TableSource;
import dev.basalt.engine.session.prepare.FileReference;
import dev.basalt.engine.session.prepare.StatementAttempt;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The files that one statement's plan is made for, where that plan may be kept. */
final class PlannedFiles {
    private final Map<FileRead, TableSource> sources = new LinkedHashMap<>();
    private final IdentityHashMap<TableSource, FileReference> references = new IdentityHashMap<>();

    /** Lists a kept plan's files for another run. False if they have changed or cannot be read, which planning anew will report. */
    static boolean listAgain(
            List<FileReference> files, StatementAttempt attempt, QueryRunner runner, Function<String, Value> settings) {
        Map<FileRead, TableSource> listed = new HashMap<>();
        for (FileReference reference : files) {
            TableSource source;
            try {
                source = reference
                        .call()
                        .open(PlannedFiles::noType, settings, Set.of(), report -> {}, runner.fileContext());
            } catch (BasaltException changed) {
                return false;
            }
            if (!reference.standsFor(source)) {
                return false;
            }
            listed.put(reference.call(), source);
        }
        attempt.useFiles(listed);
        return true;
    }

    /** A plan is not kept if reading its files has asked for a type. */
    private static Type noType(String name) {
        throw ErrorCode.BINDING.error("the type " + name + " is not known to a kept plan");
    }

    boolean isEmpty() {
        return sources.isEmpty();
    }

    /** What the same call has given before, so that a statement sees one version of its files. */
    @Nullable
    TableSource find(FileRead call) {
        return sources.get(call);
    }

    void add(FileRead call, TableSource source) {
        sources.put(call, source);
        references.put(source, new FileReference(call, source));
    }

    /** Whether a plan scans only tables of catalogs and whole sets of these files. The optimizer may have made smaller sets of them. */
    boolean cover(Plan plan) {
        return !Plans.contains(
                plan,
                node -> node instanceof Plan.Scan scan
                        && !references.containsKey(scan.source())
                        && !isStateless(scan.source()));
    }

    private static boolean isStateless(TableSource source) {
        return source instanceof TableReference || source instanceof Series;
    }

    /** The plan with references in the places of the files, which the attempt gets instead. */
    Plan detach(Plan plan, StatementAttempt attempt) {
        attempt.useFiles(sources);
        return Plans.rewriteUp(plan, node -> {
            if (!(node instanceof Plan.Scan scan)) {
                return node;
            }
            FileReference reference = references.get(scan.source());
            return reference == null ? scan : scan.withSource(reference);
        });
    }

    List<FileReference> references() {
        return List.copyOf(references.values());
    }
}
