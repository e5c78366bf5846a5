package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.Basalt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.jooq.DSLContext;
import org.jooq.Meta;
import org.jooq.Named;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.codegen.GenerationTool;
import org.jooq.impl.DSL;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Jdbc;
import org.jooq.meta.jaxb.Logging;
import org.jooq.meta.jaxb.Target;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** jOOQ reads a database file's definitions as it reads DuckDB's. */
class JooqTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void define() {
        try (Basalt db = Basalt.open(folder.resolve("shop.db"))) {
            db.execute("""
        CREATE SEQUENCE ids START 5;
        CREATE TYPE address AS STRUCT(city VARCHAR, zip INTEGER);
        CREATE TABLE customer (id BIGINT PRIMARY KEY DEFAULT nextval('ids'), email VARCHAR NOT NULL UNIQUE, joined TIMESTAMPTZ);
        CREATE TABLE sale (customer BIGINT REFERENCES customer, line INTEGER, price DECIMAL(8, 2) DEFAULT 1 CHECK (price > 0), PRIMARY KEY (customer, line));
        CREATE INDEX by_price ON sale (price);
        CREATE VIEW revenue AS SELECT customer, sum(price) AS total FROM sale GROUP BY customer;
        COMMENT ON TABLE sale IS 'What was sold'""");
        }
    }

    @Test
    void theGeneratorWritesClassesForTablesKeysAndTypes() throws Exception {
        GenerationTool.generate(new Configuration()
                .withLogging(Logging.WARN)
                .withJdbc(new Jdbc().withUrl(url()).withDriver(BasaltDriver.class.getName()))
                .withGenerator(new Generator()
                        .withDatabase(new Database()
                                .withName("org.jooq.meta.duckdb.DuckDBDatabase")
                                .withInputCatalog("shop")
                                .withInputSchema("main"))
                        .withTarget(new Target()
                                .withPackageName("shop")
                                .withDirectory(folder.resolve("java").toString()))));
        assertThat(source("tables/Customer"))
                .contains(
                        "SQLDataType.BIGINT.nullable(false).generatedByDefaultAsIdentity()",
                        "TableField<CustomerRecord, OffsetDateTime> JOINED",
                        "Keys.CUSTOMER_EMAIL_KEY");
        assertThat(source("tables/Sale"))
                .contains(
                        "What was sold",
                        "SQLDataType.DECIMAL(8, 2).defaultValue(",
                        "CHECK((price > 0))",
                        "Keys.SALE_CUSTOMER_ID_FKEY");
        assertThat(source("tables/Revenue"))
                .contains(
                        "TableField<RevenueRecord, BigDecimal> TOTAL",
                        "CREATE VIEW revenue AS SELECT customer, sum(price)");
        assertThat(source("Keys"))
                .contains(
                        "new TableField[] { Sale.SALE.CUSTOMER, Sale.SALE.LINE }",
                        "Keys.CUSTOMER_ID_PKEY, new TableField[] { Customer.CUSTOMER.ID }");
        assertThat(source("Sequences")).contains("Sequence<Long> IDS");
        assertThat(source("udt/Address")).contains("UDTField<AddressRecord, Integer> ZIP");
    }

    @Test
    void metaKnowsKeysIndexesChecksAndSequences() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url())) {
            DSLContext jooq = DSL.using(connection, SQLDialect.DUCKDB);
            Meta meta = jooq.meta();
            Table<?> customer = meta.getTables("customer").getFirst();
            Table<?> sale = meta.getTables("sale").getFirst();
            assertThat(meta.getTables())
                    .extracting(Named::getName)
                    .containsExactlyInAnyOrder("customer", "sale", "revenue");
            assertThat(sale.getPrimaryKey().getFields())
                    .extracting(Named::getName)
                    .containsExactly("customer", "line");
            assertThat(sale.getReferences())
                    .extracting(key -> key.getKey().getName())
                    .containsExactly("customer_id_pkey");
            assertThat(sale.getIndexes()).extracting(Named::getName).containsExactly("by_price");
            assertThat(sale.getChecks()).hasSize(1);
            assertThat(sale.getComment()).isEqualTo("What was sold");
            assertThat(sale.field("price").getDataType().scale()).isEqualTo(2);
            assertThat(customer.getUniqueKeys()).extracting(Named::getName).containsExactly("customer_email_key");
            assertThat(meta.getSequences()).extracting(Named::getName).containsExactly("ids");
            assertThat(jooq.insertInto(customer)
                            .set(customer.field("email", String.class), "a@example.com")
                            .returningResult(customer.field("id", Long.class))
                            .fetchSingle()
                            .value1())
                    .isEqualTo(5L);
        }
    }

    private static String url() {
        return "jdbc:basalt:file:" + folder.resolve("shop.db");
    }

    private static String source(String name) throws IOException {
        return Files.readString(folder.resolve("java/shop/" + name + ".java"));
    }
}
