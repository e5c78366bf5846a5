package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import com.zaxxer.hikari.HikariDataSource;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Real clients, on a pool of connections to one named database. */
class ClientsTest {
    @AutoClose
    private final HikariDataSource pool = new HikariDataSource();

    private final JdbcClient client = JdbcClient.create(pool);

    record Sale(long id, String shopName, BigDecimal price, LocalDate day) {}

    @BeforeEach
    void fill() {
        pool.setJdbcUrl("jdbc:basalt:memory:" + UUID.randomUUID());
        pool.setUsername("anyone");
        pool.addDataSourceProperty("threads", 2);
        pool.setMaximumPoolSize(4);
        client.sql("CREATE TABLE sales (id BIGINT NOT NULL, shop_name VARCHAR, price DECIMAL(6, 2), day DATE)")
                .update();
        new JdbcTemplate(pool)
                .batchUpdate(
                        "INSERT INTO sales VALUES (?, ?, ?, ?)",
                        IntStream.range(0, 5000)
                                .mapToObj(id -> new Object[] {
                                    id,
                                    id == 1 ? null : "shop " + id % 2,
                                    BigDecimal.valueOf(id, 1),
                                    LocalDate.ofEpochDay(id)
                                })
                                .toList());
    }

    @Test
    void pooledConnectionsShareTheDatabase() throws SQLException {
        try (Connection connection = pool.getConnection()) {
            IntStream.range(0, 40)
                    .parallel()
                    .forEach(id -> client.sql("INSERT INTO sales (id) VALUES (?)")
                            .param(-id)
                            .update());
        }
        assertThat(client.sql("SELECT count(*) FROM sales").query(Long.class).single())
                .isEqualTo(5040);
    }

    @Test
    void springMapsRecordsAndErrors() {
        assertThat(client.sql("FROM sales WHERE id IN (:ids) AND day < :day ORDER BY id")
                        .param("ids", List.of(1, 2, 9))
                        .param("day", LocalDate.ofEpochDay(5))
                        .query(Sale.class)
                        .list())
                .containsExactly(
                        new Sale(1, null, new BigDecimal("0.10"), LocalDate.ofEpochDay(1)),
                        new Sale(2, "shop 0", new BigDecimal("0.20"), LocalDate.ofEpochDay(2)));
        assertThat(new SimpleJdbcInsert(pool).withTableName("sales").execute(Map.of("id", -1, "price", 2)))
                .isEqualTo(1);
        assertThatThrownBy(() -> client.sql("SELECT nope").query().listOfRows())
                .isInstanceOf(BadSqlGrammarException.class);
        assertThatThrownBy(
                        () -> client.sql("INSERT INTO sales (id) VALUES (NULL)").update())
                .isInstanceOf(DataIntegrityViolationException.class);
    }

    @Test
    void springsTransactionsCommitAndRollBack() {
        TransactionTemplate transactions = new TransactionTemplate(new DataSourceTransactionManager(pool));
        JdbcClient.StatementSpec insert = client.sql("INSERT INTO sales (id) VALUES (-1)");
        assertThat(transactions.<Integer>execute(unused -> insert.update())).isEqualTo(1);
        transactions.executeWithoutResult(status -> {
            insert.update();
            status.setRollbackOnly();
        });
        assertThat(client.sql("SELECT count(*) FROM sales WHERE id = -1")
                        .query(Long.class)
                        .single())
                .isOne();
        transactions.setReadOnly(true);
        assertThat(transactions.<Long>execute(status -> {
                    status.setRollbackOnly();
                    return client.sql("SELECT count(*) FROM sales")
                            .query(Long.class)
                            .single();
                }))
                .isEqualTo(5001);
        assertThatThrownBy(() -> transactions.execute(unused -> insert.update()))
                .hasMessageContaining("read-only");
    }

    @Test
    void jooqBuildsQueriesAndReadsTheSchema() {
        DSLContext jooq = DSL.using(pool, SQLDialect.DUCKDB);
        Field<String> shop = field(name("shop_name"), SQLDataType.VARCHAR);
        Field<BigDecimal> total = sum(field(name("price"), SQLDataType.DECIMAL));
        assertThat(jooq.select(shop, total)
                        .from(table(name("sales")))
                        .where(
                                field(name("day"), SQLDataType.LOCALDATE).lt(LocalDate.ofEpochDay(6)),
                                shop.startsWith("shop"))
                        .groupBy(shop)
                        .orderBy(total.desc())
                        .limit(5)
                        .fetchMap(shop, total))
                .containsExactly(
                        Map.entry("shop 1", new BigDecimal("0.80")), Map.entry("shop 0", new BigDecimal("0.60")));
        assertThat(DSL.using(pool, SQLDialect.DEFAULT)
                        .meta()
                        .getTables("sales")
                        .getFirst()
                        .fields())
                .extracting(Field::getName)
                .containsExactly("id", "shop_name", "price", "day");
    }
}
