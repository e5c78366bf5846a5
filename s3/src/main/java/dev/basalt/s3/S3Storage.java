package dev.basalt.s3;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.plan.source.FileAccess;
import dev.basalt.format.storage.RemoteInput;
import dev.basalt.format.storage.Storage;
import dev.basalt.format.storage.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects as files, and the slashes in their keys as folders. The SDK retries what can be retried. */
record S3Storage(S3Client client, FileAccess access) implements Storage {
    private static final int FORBIDDEN = 403;
    private static final int NOT_FOUND = 404;
    private static final int PRECONDITION_FAILED = 412;

    /** S3 answers 403 for a missing object unless the whole bucket may be listed. */
    private static final Set<Integer> MAYBE_ABSENT = Set.of(FORBIDDEN, NOT_FOUND);

    static Storage of(FileAccess access) {
        return new S3Storage(RemoteInput.patiently(() -> Clients.of(access.options())), access);
    }

    /** As on a local disk, a key is a pattern only if no object has that very key. */
    @Override
    public List<StoredFile> list(String url) {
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
        if (files.isEmpty()) {
            throw ErrorCode.IO.error("no file matches \"" + url + "\"");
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
                        byte[] bytes = client.getObjectAsBytes(request -> request.bucket(address.bucket())
                                        .key(address.key())
                                        .ifMatch(file.version())
                                        .range("bytes=" + range.start() + "-" + (range.end() - 1)))
                                .asByteArrayUnsafe();
                        if (bytes.length != range.end() - range.start()) {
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
        return new Upload(this, Address.of(url), false);
    }

    @Override
    public Folder createFolder(String url) {
        return new Uploads(this, Address.of(url).asFolder());
    }

    /** The objects whose keys start so, without those that only mark a folder. */
    List<StoredFile> below(Address prefix) {
        List<StoredFile> files = new ArrayList<>();
        String next = null;
        do {
            String token = next;
            ListObjectsV2Response page = RemoteInput.patiently(() -> prefix.call(
                    "list",
                    () -> client.listObjectsV2(request ->
                            request.bucket(prefix.bucket()).prefix(prefix.key()).continuationToken(token))));
            page.contents().stream()
                    .filter(object -> !object.key().endsWith("/"))
                    .forEach(object -> files.add(file(prefix.with(object.key()), object.size(), object.eTag())));
            next = Objects.requireNonNullElse(page.isTruncated(), false) ? page.nextContinuationToken() : null;
        } while (next != null);
        files.sort(Comparator.comparing(StoredFile::location));
        return files;
    }

    /** Empty if the server answers with one of these statuses. */
    private Optional<StoredFile> head(Address address, Set<Integer> absent) {
        return RemoteInput.patiently(() -> address.call("read", () -> {
            try {
                HeadObjectResponse head = client.headObject(
                        request -> request.bucket(address.bucket()).key(address.key()));
                return Optional.of(file(address, head.contentLength(), head.eTag()));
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

    private StoredFile file(Address address, long size, String entityTag) {
        return new StoredFile(address.toString(), address.location(), size, 0, entityTag, access);
    }
}
