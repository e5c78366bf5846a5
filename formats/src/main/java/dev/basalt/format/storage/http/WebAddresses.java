package dev.basalt.format.storage.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** URLs as people and servers write them, made into those of RFC 3986. A bad one is an {@link IllegalArgumentException}. */
final class WebAddresses {
    /** A scheme, an authority, a path and a query. The fragment is never sent. */
    private static final Pattern PARTS =
            Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*:)?(//[^/?#]*)?([^?#]*)(\\?[^#]*)?(?:#.*)?");

    private static final Pattern UNSAFE = Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]+|%(?!\\p{XDigit}{2})");
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

    private WebAddresses() {}

    /** The parts keep their delimiters, so a missing one is empty. */
    private record Parts(String scheme, String authority, String path, String query) {
        static Parts of(String text, Charset charset) {
            Matcher parts = PARTS.matcher(text);
            if (!parts.matches()) {
                throw new IllegalArgumentException("not a URL");
            }
            return new Parts(
                    Objects.requireNonNullElse(parts.group(1), ""),
                    parts.group(2) == null
                            ? ""
                            : "//" + host(new String(parts.group(2).substring(2).getBytes(charset), UTF_8)),
                    escape(parts.group(3), charset),
                    escape(Objects.requireNonNullElse(parts.group(4), ""), charset));
        }

        URI toUri() {
            if (authority.length() <= "//".length()) {
                throw new IllegalArgumentException("no host");
            }
            return URI.create(scheme + authority + path + query);
        }
    }

    /** Escapes what a URL cannot hold, and keeps the escapes that it has. */
    static URI parse(String url) {
        return Parts.of(url, UTF_8).toUri();
    }

    /**
     * Where a {@code Location} header leads. {@link URI#resolve} follows an older RFC, and so mistakes a lone query and a step
     * above the root. The JDK gives a header's bytes as Latin-1 characters.
     */
    static URI resolve(URI address, String location) {
        Parts base = Parts.of(address.toString(), UTF_8);
        Parts next = Parts.of(location, ISO_8859_1);
        String scheme = next.scheme.isEmpty() ? base.scheme : next.scheme;
        if (!next.authority.isEmpty()) {
            return new Parts(scheme, next.authority, withoutDots(next.path), next.query).toUri();
        }
        if (next.path.isEmpty()) {
            return new Parts(scheme, base.authority, base.path, next.query.isEmpty() ? base.query : next.query).toUri();
        }
        String folder = base.path.isEmpty() ? "/" : base.path.substring(0, base.path.lastIndexOf('/') + 1);
        String path = next.path.startsWith("/") ? next.path : folder + next.path;
        return new Parts(scheme, base.authority, withoutDots(path), next.query).toUri();
    }

    /** Takes a path that is empty or starts with a slash. */
    private static String withoutDots(String path) {
        String[] names = path.split("/", -1);
        List<String> kept = new ArrayList<>();
        for (int i = 1; i < names.length; i++) {
            if (names[i].equals("..") && !kept.isEmpty()) {
                kept.removeLast();
            }
            if (!names[i].equals(".") && !names[i].equals("..")) {
                kept.add(names[i]);
            } else if (i == names.length - 1) {
                kept.add("");
            }
        }
        return "/" + String.join("/", kept);
    }

    /** The host and port. A user and password are never sent. */
    private static String host(String authority) {
        String host = authority.substring(authority.lastIndexOf('@') + 1);
        String name = host.replaceFirst(":\\d*$", "");
        return IDN.toASCII(name) + host.substring(name.length());
    }

    private static String escape(String text, Charset charset) {
        return UNSAFE.matcher(text)
                .replaceAll(unsafe -> ESCAPES.formatHex(unsafe.group().getBytes(charset)));
    }
}
