module example {
    requires basalt.api;

    // Basalt makes and reads the records of this package.
    opens example to
            basalt.api;
}
