package dev.basalt.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** A {@code @Transactional} service, on a pool that sets an isolation level. */
class SpringTransactionsTest {
    @AutoClose
    private final HikariDataSource pool = new HikariDataSource();

    @AutoClose
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    private final JdbcTemplate jdbc = new JdbcTemplate();
    private Service service;

    @EnableTransactionManagement
    static class Transactions {}

    static class Service {
        @Transactional(isolation = Isolation.REPEATABLE_READ)
        public void required(Runnable work) {
            work.run();
        }

        @Transactional(isolation = Isolation.SERIALIZABLE)
        public void serializable(Runnable work) {
            work.run();
        }

        @Transactional(propagation = Propagation.NESTED)
        public void nested(Runnable work) {
            work.run();
        }

        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void requiresNew(Runnable work) {
            work.run();
        }

        @Transactional(readOnly = true)
        public void readOnly(Runnable work) {
            work.run();
        }
    }

    @BeforeEach
    void start() {
        pool.setJdbcUrl("jdbc:basalt:memory:" + UUID.randomUUID());
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        pool.setMaximumPoolSize(2);
        jdbc.setDataSource(pool);
        context.register(Transactions.class, Service.class);
        context.registerBean(JdbcTransactionManager.class, () -> new JdbcTransactionManager(pool));
        context.refresh();
        service = context.getBean(Service.class);
        jdbc.execute("CREATE TABLE items (id INTEGER PRIMARY KEY)");
        insert(1);
    }

    @Test
    void commitsAtItsLevelAndGivesTheConnectionBackAsItWas() {
        service.required(() -> {
            assertThat(isolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
            jdbc.update("DELETE FROM items");
            jdbc.batchUpdate("INSERT INTO items VALUES (?)", List.of(new Object[] {2}, new Object[] {3}));
        });
        assertThat(ids()).containsExactly(2, 3);
        assertThat(isolation()).isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    }

    @Test
    void rollsBackADeleteAndReportsTheErrorOfTheInsertAfterIt() {
        assertThatThrownBy(() -> service.required(() -> {
                    jdbc.update("DELETE FROM items");
                    insert(2);
                    insert(2);
                }))
                .isInstanceOf(DataIntegrityViolationException.class)
                .hasCauseInstanceOf(SQLIntegrityConstraintViolationException.class)
                .hasMessageContaining("(id) = (2)");
        assertThat(ids()).containsExactly(1);
    }

    @Test
    void aNestedFailureUndoesOnlyItsOwnPart() {
        service.required(() -> {
            insert(2);
            assertThatThrownBy(() -> service.nested(() -> {
                        insert(3);
                        insert(1);
                    }))
                    .isInstanceOf(DataIntegrityViolationException.class);
            service.nested(() -> insert(4));
        });
        assertThat(ids()).containsExactly(1, 2, 4);
    }

    @Test
    void aNewTransactionIsIsolatedFromTheOuterOneAndOutlastsItsRollback() {
        assertThatThrownBy(() -> service.required(() -> {
                    insert(2);
                    service.requiresNew(() -> {
                        insert(3);
                        assertThat(ids()).containsExactly(1, 3);
                    });
                    assertThat(ids()).containsExactly(1, 2);
                    throw new IllegalStateException("given up");
                }))
                .hasMessage("given up");
        assertThat(ids()).containsExactly(1, 3);
    }

    @Test
    void aReadOnlyTransactionReadsAndRefusesToWrite() {
        service.readOnly(() -> assertThat(ids()).containsExactly(1));
        assertThatThrownBy(() -> service.readOnly(() -> insert(2))).hasMessageContaining("read-only");
        insert(3);
        assertThat(ids()).containsExactly(1, 3);
    }

    @Test
    void aConflictAtTheCommitIsOneThatSpringKnowsToRetry() {
        assertThatThrownBy(() -> service.serializable(() -> {
                    insert(ids().size() + 1);
                    service.requiresNew(() -> insert(9));
                }))
                .isInstanceOf(ConcurrencyFailureException.class);
        assertThat(ids()).containsExactly(1, 9);
    }

    private void insert(int id) {
        jdbc.update("INSERT INTO items VALUES (?)", id);
    }

    private List<Integer> ids() {
        return jdbc.queryForList("SELECT id FROM items ORDER BY id", Integer.class);
    }

    private Integer isolation() {
        return jdbc.execute((ConnectionCallback<Integer>) Connection::getTransactionIsolation);
    }
}
