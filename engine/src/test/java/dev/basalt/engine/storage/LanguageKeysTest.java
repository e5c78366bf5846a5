package dev.basalt.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.connector.Table;
import dev.basalt.engine.plan.ExpressionText;
import dev.basalt.engine.session.Catalogs;
import dev.basalt.engine.session.Session;
import dev.basalt.engine.transaction.Snapshot;
import org.junit.jupiter.api.Test;

class LanguageKeysTest {
    /** ICU's sort keys change with its version, so a file's index of them would no longer find its rows. */
    @Test
    void anIndexHoldsNothingThatIcuComputes() {
        try (FileSession database = new FileSession().openInMemory()) {
            database.run(
                    "CREATE TABLE t (name VARCHAR COLLATE de.nocase PRIMARY KEY, other VARCHAR REFERENCES t, town VARCHAR COLLATE sv)");
            database.run("CREATE INDEX i ON t (town)");
            try (Session session = database.connect();
                    Snapshot snapshot = Catalogs.snapshot(session)) {
                assertThat(snapshot.catalog("a").orElseThrow().schemas().stream()
                                .flatMap(schema -> schema.entries(Namespace.RELATION).stream())
                                .flatMap(table -> ((Table) table).definition().keys().values().stream())
                                .map(key -> ExpressionText.list(key.values())))
                        .hasSize(3)
                        .allSatisfy(key ->
                                assertThat(key).startsWith("nfc_normalize(").doesNotContain("collation_key"));
            }
        }
    }
}
