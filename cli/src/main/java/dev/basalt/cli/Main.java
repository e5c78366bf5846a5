package dev.basalt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** The entry point of {@code ./basalt}, which ties the command line to the process. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {

        // System.out would swallow the error of a closed pipe, and encode in the locale's character set.
        Writer out =
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16);
        PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
        System.exit(new CommandLine(System.in, out, err, SystemScreen.find(), Script.path("~/.basaltrc"), Main::onExit)
                .run(List.of(arguments)));
    }

    private static void onExit(Runnable work) {
        Runtime.getRuntime().addShutdownHook(new Thread(work));
    }
}
