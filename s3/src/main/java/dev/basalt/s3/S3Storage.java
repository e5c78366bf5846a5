package dev.basalt.s3;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.storage.KeyPattern;
import dev.basalt.format.storage.RemoteInput;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Response;

/** Objects as files, and the slashes in their keys as folders. The SDK retries what can be retried. */
record S3Storage(FileAccess access) implements Storage {
    private static final int FORBIDDEN = 403;
    static final int NOT_FOUND = 404;
    static final int PRECONDITION_FAILED = 412;

    /** The version of an object that never changes. */
    private static final String ANY_VERSION = "";

    /** S3 answers 403 for a missing object unless the whole bucket may be listed. */
    private static final Set<Integer> MAYBE_ABSENT = Set.of(FORBIDDEN, NOT_FOUND);

    /** The client with the secret that fits an address. Making one may be slow, so this belongs in a call that can be cancelled. */
    S3Client client(Address address) {
        return Clients.of(S3Secrets.options(access, address.location()));
    }

    /** As on a local disk, a key is a pattern only if no object has that very key. */
    @Override
    public List<StoredFile> list(String url) {
        List<StoredFile> files = search(url);
        if (files.isEmpty()) {
            throw ErrorCode.IO.error("no file matches \"" + url + "\"");
        }
        return files;
    }

    @Override
    public List<StoredFile> matching(String url) {
        return KeyPattern.isPattern(Address.of(url).key())
                ? search(url)
                : find(url).stream().toList();
    }

    private List<StoredFile> search(String url) {
        Address address = Address.of(url);
        Optional<StoredFile> named = head(address, KeyPattern.isPattern(address.key()) ? MAYBE_ABSENT : Set.of());
        if (named.isPresent()) {
            return List.of(named.get());
        }
        KeyPattern pattern = KeyPattern.of(address.key());
        List<StoredFile> candidates = below(address.with(pattern.prefix()));
        // An object that may not be read must fail the statement, and not give way to others.
        List<StoredFile> files = candidates.stream()
                .filter(file -> file.location().equals(address.location()))
                .toList();
        if (files.isEmpty()) {
            files = candidates.stream()
                    .filter(file -> pattern.regex()
                            .matcher(Address.of(file.location()).key())
                            .matches())
                    .toList();
        }
        return files;
    }

    /** A last name with an extension is tried as an object's first, which needs no right to list. */
    @Override
    public Optional<List<StoredFile>> listFolder(String url) {
        Address address = Address.of(url);
        if (address.key().matches("(?s).*\\.[^/]+")
                && (KeyPattern.isPattern(address.key())
                        ? head(address, MAYBE_ABSENT).isPresent()
                        : exists(address))) {
            return Optional.empty();
        }
        return Optional.of(below(address.asFolder())).filter(files -> !files.isEmpty());
    }

    @Override
    public Input open(StoredFile file) {
        Address address = Address.of(file.location());
        return new RemoteInput(
                file.size(),
                range -> address.call("read", () -> {
                    try {
                        ResponseBytes<GetObjectResponse> reply = client(address)
                                .getObjectAsBytes(request -> request.bucket(address.bucket())
                                        .key(address.key())
                                        .ifMatch(file.version().equals(ANY_VERSION) ? null : file.version())
                                        .range("bytes=" + range.start() + "-" + (range.end() - 1)));
                        byte[] bytes = reply.asByteArrayUnsafe();
                        String sent = reply.response().contentRange();
                        if (bytes.length != range.end() - range.start()
                                || (sent != null && !sent.endsWith("/*") && !sent.endsWith("/" + file.size()))) {
                            throw file.changed();
                        }
                        return bytes;
                    } catch (S3Exception e) {
                        throw e.statusCode() == PRECONDITION_FAILED ? file.changed() : e;
                    }
                }));
    }

    @Override
    public boolean exists(String url) {
        return exists(Address.of(url));
    }

    @Override
    public Output create(String url) {
        return new Upload(this, Address.of(url), Upload.Kind.REPLACING);
    }

    @Override
    public Output createNew(String url) {
        return new Upload(this, Address.of(url), Upload.Kind.NEW);
    }

    @Override
    public Optional<StoredFile> find(String url) {
        Address address = Address.of(url);
        return headers(address, Set.of(NOT_FOUND))
                .map(head -> file(address, head.contentLength(), nanos(head.lastModified()), head.eTag()));
    }

    @Override
    public StoredFile immutable(String url, long size) {
        return file(Address.of(url), size, 0, ANY_VERSION);
    }

    @Override
    public Children children(String url, String after) {
        Address folder = Address.of(url).asFolder();
        int start = folder.key().length();
        List<StoredFile> files = new ArrayList<>();
        NavigableSet<String> folders = new TreeSet<>();
        forEachPage(
                folder,
                request -> request.delimiter("/").startAfter(after.isEmpty() ? null : folder.key() + after),
                page -> {
                    page.contents().stream()
                            .filter(object -> !object.key().endsWith("/")
                                    && object.key().substring(start).compareTo(after) > 0)
                            .forEach(object -> files.add(file(
                                    folder.with(object.key()),
                                    object.size(),
                                    nanos(object.lastModified()),
                                    object.eTag())));
                    // The keys in a folder come after its name, so the server may list one that is not wanted.
                    page.commonPrefixes().stream()
                            .map(common -> common.prefix()
                                    .substring(start, common.prefix().length() - 1))
                            .filter(name -> name.compareTo(after) > 0)
                            .forEach(folders::add);
                });
        files.sort(Comparator.comparing(StoredFile::location));
        return new Children(files, List.copyOf(folders));
    }

    @Override
    public void delete(String url) {
        Object unused = RemoteInput.patiently(() -> remove(Address.of(url)));
    }

    S3Response remove(Address address) {
        return address.call(
                "remove",
                () -> client(address)
                        .deleteObject(
                                request -> request.bucket(address.bucket()).key(address.key())));
    }

    @Override
    public Folder createFolder(String url) {
        return new Uploads(this, Address.of(url).asFolder(), null);
    }

    @Override
    public Folder joinFolder(String url, String ticket) {
        return new Uploads(this, Address.of(url).asFolder(), ticket);
    }

    /** The objects whose keys start so, without those that only mark a folder. */
    List<StoredFile> below(Address prefix) {
        return allBelow(prefix).stream()
                .filter(file -> !UploadJournal.isNote(file.location()))
                .toList();
    }

    List<StoredFile> allBelow(Address prefix) {
        List<StoredFile> files = new ArrayList<>();
        forEachPage(
                prefix,
                request -> {},
                page -> page.contents().stream()
                        .filter(object -> !object.key().endsWith("/"))
                        .forEach(
                                object -> files.add(file(prefix.with(object.key()), object.size(), 0, object.eTag()))));
        files.sort(Comparator.comparing(StoredFile::location));
        return files;
    }

    private void forEachPage(
            Address prefix, Consumer<ListObjectsV2Request.Builder> narrowing, Consumer<ListObjectsV2Response> action) {
        String next = null;
        do {
            String token = next;
            ListObjectsV2Response page = RemoteInput.patiently(() -> prefix.call(
                    "list",
                    () -> client(prefix)
                            .listObjectsV2(request -> narrowing.accept(request.bucket(prefix.bucket())
                                    .prefix(prefix.key())
                                    .continuationToken(token)))));
            action.accept(page);
            next = Objects.requireNonNullElse(page.isTruncated(), false) ? page.nextContinuationToken() : null;
        } while (next != null);
    }

    /** It has no time, as in {@link #below}: a listing may give a finer one than HEAD, and the two must give equal files. */
    private Optional<StoredFile> head(Address address, Set<Integer> absent) {
        return headers(address, absent).map(head -> file(address, head.contentLength(), 0, head.eTag()));
    }

    /** Empty if the server answers with one of these statuses. */
    Optional<HeadObjectResponse> headers(Address address, Set<Integer> absent) {
        return RemoteInput.patiently(() -> address.call("read", () -> {
            try {
                return Optional.of(client(address)
                        .headObject(request -> request.bucket(address.bucket()).key(address.key())));
            } catch (S3Exception e) {
                if (!absent.contains(e.statusCode())) {
                    throw e;
                }
                return Optional.empty();
            }
        }));
    }

    private boolean exists(Address address) {
        return head(address, Set.of(NOT_FOUND)).isPresent();
    }

    private static long nanos(@Nullable Instant time) {
        return time == null ? 0 : ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }

    private StoredFile file(Address address, long size, long modified, String entityTag) {
        return new StoredFile(address.toString(), address.location(), size, modified, entityTag, access);
    }
}
