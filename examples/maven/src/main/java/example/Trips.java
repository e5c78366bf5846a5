package example;

import dev.basalt.Basalt;
import java.util.List;

public class Trips {
    record Trip(String zone, double km) {}

    record Zone(String zone, double miles) {}

    public static void main(String[] arguments) {
        try (Basalt db = Basalt.open()) {
            db.register("trips", Trip.class, List.of(new Trip("Airport", 24), new Trip("Harbour", 2)));
            db.functions().doubles("miles", km -> km / 1.6);
            db.query("SELECT zone, sum(miles(km)) AS miles FROM trips WHERE km > ? GROUP BY zone", 5)
                    .list(Zone.class)
                    .forEach(System.out::println);
        }
    }
}
