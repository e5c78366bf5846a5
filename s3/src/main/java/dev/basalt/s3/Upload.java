package dev.basalt.s3;

import dev.basalt.engine.data.Supervision;
import dev.basalt.engine.data.memory.Reservation;
import dev.basalt.format.storage.RemoteInput;
import dev.basalt.format.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Response;

/** An object that is sent in parts, and shows only when it is published. A small one is sent whole at that moment. */
final class Upload implements Storage.Output {
    private static final int FIRST_PART_BYTES = 8 << 20;

    /** An object has at most 10,000 parts, so they grow by their first size after every so many. */
    private static final int PARTS_PER_SIZE = 500;

    private final S3Client client;
    private final Address address;
    private final boolean inFolder;
    private final List<CompletedPart> parts = new ArrayList<>();
    private final Reservation memory;
    private ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private volatile @Nullable String uploadId;
    private long position;

    /** @param inFolder whether a folder will publish or abort it */
    Upload(S3Client client, Address address, boolean inFolder) {
        this.client = client;
        this.address = address;
        this.inFolder = inFolder;
        this.memory = Supervision.budget().open("writing " + address);
    }

    /** The upload that another process has sent, and described in a {@link #receipt}. */
    static Upload adopted(S3Client client, Address folder, String receipt) {
        String[] lines = receipt.split("\n", 3);
        Upload upload = new Upload(client, folder.with(lines[2]), true);
        upload.uploadId = lines[0];
        for (String entityTag : lines[1].split(" ", -1)) {
            upload.addPart(entityTag);
        }
        return upload;
    }

    /** The upload's id, its parts' tags and its key, on a line each. */
    String receipt() {
        return uploadId + "\n" + parts.stream().map(CompletedPart::eTag).collect(Collectors.joining(" ")) + "\n"
                + address.key();
    }

    Address address() {
        return address;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        memory.grow(length);
        pending.write(bytes, offset, length);
        position += length;
        if (pending.size() >= FIRST_PART_BYTES * (1 + parts.size() / PARTS_PER_SIZE)) {
            sendPart();
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void commit() {
        if (uploadId == null ? inFolder : pending.size() > 0) {
            sendPart();
        }
        if (!inFolder) {
            RemoteInput.patiently(this::show);
            uploadId = null;
        }
    }

    @Override
    public void close() {
        memory.close();
        if (!inFolder) {
            abort();
        }
    }

    void publish() {
        show();
        uploadId = null;
    }

    private S3Response show() {
        return address.call(
                "write",
                () -> uploadId == null
                        ? client.putObject(
                                request -> request.bucket(address.bucket()).key(address.key()), takePending())
                        : client.completeMultipartUpload(request -> request.bucket(address.bucket())
                                .key(address.key())
                                .uploadId(uploadId)
                                .multipartUpload(all -> all.parts(parts))));
    }

    void abort() {
        String unfinished = uploadId;
        uploadId = null;
        // The SDK sends nothing from an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            if (unfinished != null) {
                Object _ = address.call(
                        "remove the unfinished",
                        () -> client.abortMultipartUpload(request -> request.bucket(address.bucket())
                                .key(address.key())
                                .uploadId(unfinished)));
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void sendPart() {
        if (uploadId == null) {
            uploadId = RemoteInput.patiently(() -> address.call(
                            "write",
                            () -> client.createMultipartUpload(
                                    request -> request.bucket(address.bucket()).key(address.key()))))
                    .uploadId();
        }
        int number = parts.size() + 1;
        String id = uploadId;
        RequestBody body = takePending();
        String entityTag = RemoteInput.patiently(() -> address.call(
                        "write",
                        () -> client.uploadPart(
                                request -> request.bucket(address.bucket())
                                        .key(address.key())
                                        .uploadId(id)
                                        .partNumber(number),
                                body)))
                .eTag();
        addPart(entityTag);
    }

    private void addPart(String entityTag) {
        parts.add(CompletedPart.builder()
                .partNumber(parts.size() + 1)
                .eTag(entityTag)
                .build());
    }

    private RequestBody takePending() {
        RequestBody body = RequestBody.fromBytes(pending.toByteArray());
        pending = new ByteArrayOutputStream();
        memory.close();
        return body;
    }
}
