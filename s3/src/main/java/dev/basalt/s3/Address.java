package dev.basalt.s3;

import dev.basalt.engine.error.ErrorCode;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * A bucket, and a key or the start of some.
 *
 * @param scheme as the user wrote it
 */
record Address(String scheme, String bucket, String key) {
    static Address of(String url) {
        String scheme = url.substring(0, url.indexOf("://"));
        String[] parts = url.substring((scheme + "://").length()).split("/", 2);
        if (!parts[0].matches("[\\w.-]+")) {
            throw ErrorCode.INVALID_INPUT.error("an S3 path starts with a bucket's name, as in s3://bucket/key");
        }
        return new Address(scheme, parts[0], parts.length > 1 ? parts[1] : "");
    }

    Address with(String otherKey) {
        return new Address(scheme, bucket, otherKey);
    }

    Address asFolder() {
        return key.isEmpty() || key.endsWith("/") ? this : with(key + "/");
    }

    /** The same under every scheme. */
    String location() {
        return "s3://" + bucket + "/" + key;
    }

    /** A server's own message may quote the request's credentials, so only its code is passed on. */
    static String answer(AwsServiceException refusal) {
        String code = refusal.awsErrorDetails() == null
                ? null
                : refusal.awsErrorDetails().errorCode();
        return "the server answered " + refusal.statusCode() + (code == null ? "" : " (" + code + ")");
    }

    /** Makes a request, and names this address if it fails. */
    <T> T call(String verb, Supplier<T> request) {
        try {
            return request.get();
        } catch (AwsServiceException e) {
            throw ErrorCode.IO.error("cannot %s \"%s\": %s".formatted(verb, this, answer(e)));
        } catch (SdkException | UncheckedIOException e) {
            throw ErrorCode.IO.error("cannot %s \"%s\": %s".formatted(verb, this, e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return scheme + "://" + bucket + "/" + key;
    }
}
