package dev.basalt.engine.plan.source;

import java.util.regex.Pattern;

/** Paths that are URLs. */
public final class Urls {
    private static final Pattern URL = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*");

    private Urls() {}

    public static boolean isUrl(String path) {
        return URL.matcher(path).matches();
    }

    /** The URL with one spelling for S3's schemes, since all of them reach the same objects. */
    public static String canonical(String url) {
        return url.replaceFirst("(?i)^s3a?://", "s3://");
    }

    /** The URL without a user, password or query, any of which may be a secret. */
    public static String shown(String url) {
        return withoutQuery(url.replaceFirst("://[^/?#]*@", "://"));
    }

    /** Only a web address has a query. Elsewhere a question mark is part of a name or a pattern. */
    static String withoutQuery(String url) {
        return url.replaceFirst("(?s)^((?i:https?):[^?#]*)[?#].*", "$1");
    }
}
