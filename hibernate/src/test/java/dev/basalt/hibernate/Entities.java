package dev.basalt.hibernate;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A small library, with each kind of id, association and column. */
final class Entities {
    static final List<Class<?>> ALL = List.of(Author.class, Book.class, Novel.class, Tag.class, Sample.class);

    enum Mood {
        LOW,
        HIGH
    }

    private Entities() {}

    @Entity(name = "Author")
    static class Author {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @Column(nullable = false, unique = true)
        String name;

        int prizes;

        @Version
        int version;

        @OneToMany(mappedBy = "author", cascade = CascadeType.ALL, orphanRemoval = true)
        List<Book> books = new ArrayList<>();

        @ManyToOne
        Book best;
    }

    @Entity(name = "Book")
    @Table(indexes = @Index(columnList = "title"))
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Book {
        @Id
        @GeneratedValue
        Long id;

        String title;
        int pages;

        @ManyToOne(optional = false)
        Author author;

        @ManyToMany(cascade = CascadeType.PERSIST)
        Set<Tag> tags = new HashSet<>();
    }

    @Entity(name = "Novel")
    static class Novel extends Book {
        String hero;
    }

    @Entity(name = "Tag")
    static class Tag {
        @Id
        @GeneratedValue
        UUID id;

        String label;
    }

    @Entity(name = "Sample")
    static class Sample {
        @Id
        long id;

        Boolean flag;
        Byte tiny;
        Float single;
        Double wide;
        Character letter;

        @Column(precision = 20, scale = 4)
        BigDecimal price;

        byte[] bytes;
        String story;

        @Lob
        String essay;

        @Lob
        byte[] picture;

        LocalDate birthday;
        LocalTime alarm;
        LocalDateTime seen;
        Instant moment;
        OffsetDateTime zoned;
        Duration took;

        @Enumerated(EnumType.STRING)
        Mood named;

        Mood numbered;
        List<String> words;
    }
}
