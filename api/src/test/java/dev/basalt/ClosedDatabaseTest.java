package dev.basalt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.engine.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Nothing that a database was given stays reachable once it is closed. */
class ClosedDatabaseTest {
    /** An application, which is loaded by a class loader of its own. */
    public static final class Application implements Consumer<Basalt> {
        public record Point(long x, String name) {}

        @Override
        public void accept(Basalt db) {
            db.functions()
                    .longs("twice", x -> 2 * x)
                    .doubles("half", x -> x / 2)
                    .reduceLongs("either", (x, y) -> x | y)
                    .scalar("shout", String.class, String.class, text -> text + "!");
            db.register("points", Point.class, List.of(new Point(1, "a"), new Point(2, "a")));
            assertThat(db.query("SELECT either(twice(half(2 * x)::BIGINT)) AS x, shout(name) AS name FROM points"
                                    + " GROUP BY ALL")
                            .list(Point.class))
                    .map(point -> point.x() + point.name())
                    .containsExactly("6a!");
            try (Connection connection = DriverManager.getConnection("jdbc:basalt:");
                    java.sql.Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(60);
                statement.execute("SELECT 1");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static final class ApplicationLoader extends ClassLoader {
        ApplicationLoader() {
            super(ClosedDatabaseTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(ClosedDatabaseTest.class.getName())) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream code = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = code.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    @Test
    void applicationsClassLoaderIsFreed() throws Exception {
        Basalt db = Basalt.open();
        WeakReference<Object> loader = runApplication(db);
        db.close();
        assertCollected(loader);
        // The host may keep the closed database.
        assertThatThrownBy(() -> db.execute("SELECT 1")).hasMessageContaining("closed");
    }

    @Test
    void typesAreFreed() throws InterruptedException {
        assertCollected(useEnum());
    }

    private static WeakReference<Object> useEnum() {
        try (Basalt db = Basalt.open()) {
            db.execute("CREATE TYPE e AS ENUM ('freed', 'kept'); SELECT 'freed'::e, ['kept']::e[]");
            return new WeakReference<>(
                    db.unwrap(Session.class).metadata().type("e").refinement());
        }
    }

    @SuppressWarnings("unchecked")
    private static WeakReference<Object> runApplication(Basalt db) throws ReflectiveOperationException {
        ClassLoader loader = new ApplicationLoader();
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            ((Consumer<Basalt>) loader.loadClass(Application.class.getName())
                            .getConstructor()
                            .newInstance())
                    .accept(db);
        } finally {
            thread.setContextClassLoader(before);
        }
        return new WeakReference<>(loader);
    }

    private static void assertCollected(WeakReference<Object> reference) throws InterruptedException {
        for (int attempt = 0; attempt < 50 && !reference.refersTo(null); attempt++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(reference.get()).isNull();
    }
}
