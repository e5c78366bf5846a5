package dev.basalt.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.Basalt;
import dev.basalt.hibernate.Entities.Author;
import dev.basalt.hibernate.Entities.Book;
import dev.basalt.hibernate.Entities.Mood;
import dev.basalt.hibernate.Entities.Novel;
import dev.basalt.hibernate.Entities.Sample;
import dev.basalt.hibernate.Entities.Tag;
import jakarta.persistence.LockModeType;
import jakarta.persistence.OptimisticLockException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.StaleObjectStateException;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HibernateTest {
    @TempDir
    static Path folder;

    private static SessionFactory factory;

    @BeforeAll
    static void boot() {
        factory = configuration("create").buildSessionFactory();
        factory.inTransaction(session -> {
            Sample sample = new Sample();
            sample.seen = LocalDateTime.parse("2024-02-29T13:04:05.25");
            sample.birthday = LocalDate.parse("2024-01-31");
            sample.moment = Instant.parse("2024-02-29T12:00:00Z");
            sample.story = "Once";
            sample.took = Duration.ofMillis(5500);
            session.persist(sample);
        });
    }

    @AfterAll
    static void close() {
        factory.close();
    }

    @Test
    void validatesUpdatesAndDropsTheSchemaOfAFile() {
        String url = "jdbc:basalt:file:" + folder.resolve("other.db");
        String definitions =
                "SELECT sql FROM duckdb_tables() UNION ALL SELECT sql FROM duckdb_indexes() UNION ALL SELECT sql FROM duckdb_sequences() ORDER BY 1";
        try (Basalt db = Basalt.open(folder.resolve("other.db"));
                SessionFactory first = configuration("update")
                        .setProperty("hibernate.connection.url", url)
                        .buildSessionFactory()) {
            first.getSchemaManager().validateMappedObjects();
            List<String> created = db.query(definitions).list(String.class);

            db.execute("ALTER TABLE Sample DROP COLUMN words");
            assertThatThrownBy(first.getSchemaManager()::validateMappedObjects)
                    .hasMessageContaining("missing column [words]");
            db.execute("ALTER TABLE Sample ALTER price TYPE VARCHAR");
            assertThatThrownBy(first.getSchemaManager()::validateMappedObjects)
                    .hasMessageContaining("wrong column type");
            configuration("update")
                    .setProperty("hibernate.connection.url", url)
                    .buildSessionFactory()
                    .close();
            first.getSchemaManager().validateMappedObjects();
            assertThat(db.query(definitions).list(String.class))
                    .hasSameSizeAs(created)
                    .containsAll(created.stream()
                            .filter(sql -> !sql.contains("Sample"))
                            .toList());

            first.getSchemaManager().dropMappedObjects(false);
            assertThat(db.query(definitions).list(String.class)).isEmpty();
        }
    }

    @Test
    void storesAssociationsWithGeneratedIds() {
        Author stored = author("Undset", 3);
        Tag tag = new Tag();
        tag.label = "classic";
        stored.books.getFirst().tags.add(tag);
        factory.inTransaction(session -> {
            session.persist(stored);
            stored.best = stored.books.getFirst();
        });
        assertThat(stored.id).isPositive();
        factory.inTransaction(session -> {
            Author read = session.createQuery(
                            "from Author a join fetch a.books b where a.name = ?1 order by b.pages", Author.class)
                    .setParameter(1, "Undset")
                    .getSingleResult();
            assertThat(read.books).extracting(book -> book.title).containsExactly("Undset 0", "Undset 1", "Undset 2");
            assertThat(read.best.tags).extracting(each -> each.id).containsExactly(tag.id);
            read.books.removeLast();
        });
        factory.inTransaction(session ->
                assertThat(session.find(Author.class, stored.id).books).hasSize(2));
        assertThatThrownBy(() -> factory.inTransaction(session -> session.persist(author("Undset", 0))))
                .isInstanceOf(ConstraintViolationException.class);
        assertThatThrownBy(() -> factory.inTransaction(
                        session -> session.createMutationQuery("delete Author where name = 'Undset'")
                                .executeUpdate()))
                .isInstanceOf(ConstraintViolationException.class);
    }

    @Test
    void everyKindOfColumnComesBack() {
        Sample full = new Sample();
        full.id = 1;
        full.flag = true;
        full.tiny = -3;
        full.single = 0.1f;
        full.wide = 0.1;
        full.letter = 'é';
        full.price = new BigDecimal("1234567890123456.7891");
        full.bytes = new byte[] {0, -1};
        full.story = "short";
        full.essay = "long ".repeat(1000);
        full.picture = new byte[] {1, 2};
        full.birthday = LocalDate.parse("1969-07-20");
        full.alarm = LocalTime.parse("06:30:15");
        full.seen = LocalDateTime.parse("2024-06-13T08:00:00.123456");
        full.moment = Instant.parse("2024-11-03T05:30:00.654321Z");
        full.zoned = OffsetDateTime.parse("2024-11-03T06:30:00Z");
        full.took = Duration.ofNanos(1_000_000_007);
        full.named = Mood.HIGH;
        full.numbered = Mood.HIGH;
        full.words = List.of("a", "b, c");
        Sample empty = new Sample();
        empty.id = 2;
        for (Sample sample : List.of(full, empty)) {
            factory.inTransaction(session -> session.persist(sample));
            factory.inTransaction(session -> assertThat(session.find(Sample.class, sample.id))
                    .usingRecursiveComparison()
                    .isEqualTo(sample));
        }
    }

    @Test
    void aStaleOrConcurrentChangeIsAnOptimisticLockFailure() {
        Author stale = author("Hamsun", 0);
        factory.inTransaction(session -> session.persist(stale));
        try (Session slow = factory.openSession()) {
            slow.beginTransaction();
            Author read = slow.find(Author.class, stale.id, LockModeType.PESSIMISTIC_WRITE);
            factory.inTransaction(session -> session.find(Author.class, stale.id).prizes = 1);
            read.prizes = 2;
            assertThatThrownBy(slow::flush).isInstanceOf(OptimisticLockException.class);
            slow.getTransaction().rollback();
        }
        stale.prizes = 3;
        assertThatThrownBy(() -> factory.inStatelessTransaction(session -> session.update(stale)))
                .isInstanceOf(StaleObjectStateException.class);
        factory.inTransaction(session -> assertThat(session.find(Author.class, stale.id))
                .extracting(each -> each.prizes, each -> each.version)
                .containsExactly(1, 1));
    }

    @Test
    void pagesAndChangesManyRows() {
        factory.inTransaction(session -> session.persist(author("Ibsen", 120)));
        factory.inTransaction(session -> {
            String pages = "select pages from Book where author.name = 'Ibsen' order by pages";
            assertThat(session.createQuery(pages, Integer.class)
                            .setFirstResult(60)
                            .setMaxResults(3)
                            .list())
                    .containsExactly(60, 61, 62);
            assertThat(session.createQuery(pages, Integer.class)
                            .setFirstResult(118)
                            .list())
                    .containsExactly(118, 119);
            assertThat(session.createNativeQuery("from range(9)", Long.class)
                            .setFirstResult(4)
                            .setMaxResults(2)
                            .list())
                    .containsExactly(4L, 5L);
            assertThat(session.createQuery(pages, Integer.class).stream().count())
                    .isEqualTo(120);
            assertThat(session.createMutationQuery(
                                    "update Novel n set n.hero = 'Peer', n.pages = n.pages + 1000 where n.author.name = 'Ibsen'")
                            .executeUpdate())
                    .isEqualTo(60);
            assertThat(session.createMutationQuery("delete Book b where b.pages > 1000")
                            .executeUpdate())
                    .isEqualTo(60);
            assertThat(session.createMutationQuery(
                                    "update Author a set prizes = (select count(*) from Book b where b.author = a) where name = 'Ibsen'")
                            .executeUpdate())
                    .isOne();
            assertThat(session.createMutationQuery(
                                    "insert Author (name, prizes) values ('Ibsen', 1) on conflict (name) do update set prizes = prizes + excluded.prizes")
                            .executeUpdate())
                    .isOne();
            assertThat(session.createQuery("select prizes from Author where name = 'Ibsen'", Integer.class)
                            .list())
                    .containsExactly(61);
        });
    }

    @Test
    void truncatesTablesThatReferToEachOther() {
        try (SessionFactory own = configuration("create")
                .setProperty("hibernate.connection.url", "jdbc:basalt:file:" + folder.resolve("emptied.db"))
                .buildSessionFactory()) {
            own.inTransaction(session -> {
                Author author = author("Ann", 2);
                session.persist(author);
                author.best = author.books.getLast();
            });
            own.getSchemaManager().truncate();
            own.inTransaction(session -> assertThat(
                            session.createQuery("select count(*) + (select count(*) from Book) from Author", Long.class)
                                    .getSingleResult())
                    .isZero());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        (id + 7) / 2 | 3
        (id + 7) / 2.0 | 3.5
        mod(id + 7, 4) | 3
        locate('c', story) + locate('n', story, 2) + length(story) | 9
        concat(upper(story), '-', substring(story, 2, 2), trim(leading 'O' from story)) | ONCE-ncnce
        concat(story, cast(null as String)) | null
        pad(story with 6 leading '*') | **Once
        case when story ilike 'o%' and story not like 'o!%' escape '!' then true else false end | true
        extract(day of week from seen) | 5
        extract(day of year from seen) + day(seen) + year(seen) | 2113
        extract(second from seen) | 5.25
        birthday + 1 month | 2024-02-29
        seen + took | 2024-02-29T13:04:10.750
        seen - took | 2024-02-29T13:03:59.750
        seen + 2 * took | 2024-02-29T13:04:16.250
        seen + 5 second | 2024-02-29T13:04:10.250
        seen + 1.5 hour | 2024-02-29T14:34:05.250
        seen + (seen - datetime 2024-02-29 13:00:00) | 2024-02-29T13:08:10.500
        bitand(6, 3) + 10 * bitor(4, 1) + 100 * bitxor(6, 3) + bitnot(-1) | 552
        count(distinct (story, seen)) | 1
        seen + 1 quarter + 90 minute | 2024-05-29T14:34:05.250
        (seen - datetime 2024-02-27 13:00:00) by day | 2
        seen - datetime 2024-02-29 13:00:00 | PT4M5.25S
        format(seen as 'yyyy-MM-dd HH:mm') | 2024-02-29 13:04
        trunc(seen, month) | 2024-02-01T00:00
        case when moment = offset datetime 2024-02-29 14:00:00+02:00 and birthday < local date then 1 end | 1
        listagg(story, ',') | Once
        row_number() over (order by id) | 1
        """)
    void hqlMeansWhatItSays(String expression, String expected) {
        factory.inTransaction(session -> assertThat(String.valueOf(
                        session.createQuery("select " + expression + " from Sample where id = 0", Object.class)
                                .getSingleResultOrNull()))
                .isEqualTo(expected));
    }

    private static Configuration configuration(String action) {
        Configuration configuration = new Configuration()
                .setProperty(
                        "hibernate.connection.url",
                        "jdbc:basalt:file:" + folder.resolve("library.db") + ";TimeZone=America/New_York")
                .setProperty("hibernate.hbm2ddl.auto", action)
                .setProperty("hibernate.hbm2ddl.halt_on_error", true)
                .setProperty("hibernate.jdbc.batch_size", 50);
        Entities.ALL.forEach(configuration::addAnnotatedClass);
        return configuration;
    }

    private static Author author(String name, int books) {
        Author author = new Author();
        author.name = name;
        IntStream.range(0, books).forEach(number -> {
            Book book = number % 2 == 0 ? new Book() : new Novel();
            book.title = name + " " + number;
            book.pages = number;
            book.author = author;
            author.books.add(book);
        });
        return author;
    }
}
