package dev.basalt.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.basalt.format.Damage;
import dev.basalt.format.DuckDb;
import dev.basalt.format.SqlFixture;
import dev.basalt.format.parquet.footer.Footer;
import dev.basalt.format.parquet.footer.Physical;
import dev.basalt.format.parquet.footer.Thrift;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged and oversized files. */
class DamageTest extends SqlFixture {
    private static final String ALL = "FROM read_parquet('@/damaged')";

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "uncompressed, DICTIONARY_SIZE_LIMIT 0", "snappy", "zstd"})
    void inOurOwnFiles(String options) throws IOException {
        sql.rows(
                "COPY (SELECT *, TIME '01:00' + to_minutes(i) t, TIMESTAMP '2024-01-01' + to_hours(i) ts, DATE '2024-01-01' + i::INTEGER d, (i / 4)::DECIMAL(4,2) n FROM (%s)) TO '@/whole.parquet' (ROW_GROUP_SIZE 60, WRITE_BLOOM_FILTER false, COMPRESSION %s)"
                        .formatted(NestedTest.ROWS.formatted(90), options));
        Damage.check(
                sql,
                withoutChecksums(Files.readAllBytes(folder.resolve("whole.parquet"))),
                List.of(ALL, ALL + " WHERE i % 9 = 4", ALL + " WHERE s.a = 2"));
    }

    @Test
    void inIndexes() throws IOException {
        ParquetJava.write(
                folder.resolve("whole.parquet"),
                "required int32 i; repeated binary l (STRING);",
                options -> options.withPageRowCountLimit(4)
                        .withMinRowCountForPageSizeCheck(1)
                        .withPageWriteChecksumEnabled(false)
                        .withDictionaryEncoding(false)
                        .withBloomFilterEnabled(true)
                        .withMaxBloomFilterBytes(64),
                40,
                (row, i) -> row.append("i", i).append("l", "a").append("l", "b"));
        Damage.check(
                sql,
                Files.readAllBytes(folder.resolve("whole.parquet")),
                List.of(ALL + " WHERE i IN (1, 22, 39)", ALL + " WHERE i > 17"));
    }

    @Test
    void inVariants() throws IOException, SQLException {
        try (DuckDb duckDb = new DuckDb(folder)) {
            duckDb.execute("""
                    COPY (SELECT {a: i, b: ['x' || i], c: {d: DATE '2020-01-01', e: i * 1.5, f: TIME '01:00', g: repeat('y', 70)}}::VARIANT v FROM range(9) r(i))
                    TO '@/whole.parquet' (COMPRESSION uncompressed, SHREDDING {v: 'STRUCT(a BIGINT)'})""");
        }
        Damage.check(sql, Files.readAllBytes(folder.resolve("whole.parquet")), List.of(ALL));
    }

    @Test
    void limitsAreStatedAndCheckedFirst() throws IOException {
        List<SchemaElement> deep = Collections.nCopies(100_000, new SchemaElement("g").setNum_children(1));
        assertRefused(new FileMetaData(1, deep, 0, List.of()), "more than 120 levels");
        List<SchemaElement> flat =
                List.of(deep.getFirst(), new SchemaElement("c".repeat(500_000)).setType(Physical.INT32.toThrift()));
        assertRefused(
                new FileMetaData(1, flat, 0, List.of())
                        .setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())),
                "encryption");
        sql.rows("SET memory_limit = '2MB'");
        assertRefused(new FileMetaData(1, flat, 0, List.of()), "memory_limit");
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("damaged").toFile(), "rw")) {
            sparse.seek(Footer.LONGEST + 100);
            sparse.write(CraftedFile.ints(Footer.LONGEST + 1, Footer.MAGIC));
        }
        assertThatThrownBy(() -> sql.rows(ALL)).hasMessageContainingAll("damaged", "larger than 256 MiB");
    }

    private void assertRefused(FileMetaData footer, String reason) {
        byte[] encoded = Thrift.encode(footer);
        sql.write(
                "damaged",
                CraftedFile.join(
                        CraftedFile.ints(Footer.MAGIC), encoded, CraftedFile.ints(encoded.length, Footer.MAGIC)));
        assertThatThrownBy(() -> sql.rows(ALL)).hasMessageContainingAll("damaged", reason);
    }

    /** Gives each page's checksum, its fourth field, a type that readers pass over, so that damage reaches the decoders. */
    private static byte[] withoutChecksums(byte[] file) {
        int pages = 0;
        for (int at = Integer.BYTES; ; pages++) {
            PageHeader header = new PageHeader();
            int length = Thrift.decode(Arrays.copyOfRange(file, at, file.length), file.length - at, header);
            if (length < 0) {
                assertThat(pages).isGreaterThan(20);
                return file;
            }
            int tag = at;
            for (int ends = 0; ends < 6; tag++) {
                ends += file[tag] >= 0 ? 1 : 0;
            }
            file[tag]++;
            at += length + header.getCompressed_page_size();
        }
    }
}
