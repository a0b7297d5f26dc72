package dev.orderflow.system.guarantees;

import static dev.orderflow.system.guarantees.Checks.acceptedId;
import static dev.orderflow.testkit.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orderflow.launcher.Call;
import dev.orderflow.launcher.Reply;
import dev.orderflow.launcher.Role;
import dev.orderflow.rig.Cart;
import dev.orderflow.rig.Network;
import dev.orderflow.rig.Proxy;
import dev.orderflow.rig.RedisServer;
import dev.orderflow.rig.RedisTopology;
import dev.orderflow.rig.Shop;
import dev.orderflow.rig.ShopClient;
import dev.orderflow.system.Shops;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each master has two replicas, and every setting has its default. */
class PartitionIT {
    /** Enough to reach every master. */
    private static final int ORDERS = 30;

    private static final Cart CART = Cart.of("pen", 1);

    @ParameterizedTest
    @EnumSource(names = {"SENTINEL", "CLUSTER"})
    void noAcceptedOrderIsLostToAPartitionAndADeadReplicaDoesNotCloseTheShop(RedisTopology.Kind kind) {
        try (Shop shop = Shops.builder(getClass())
                .set("QUARKUS_REDIS_TIMEOUT", "")
                .redis(kind)
                .splittable()
                .services(Role.API)
                .start()) {
            assumeTrue(shop.redis().network().canSplit(), "this system has only one loopback address");
            ShopClient client = shop.client();
            client.stock("pen", "1.00", 1_000_000);
            List<String> accepted = new ArrayList<>(placeAll(client));

            accepted.addAll(placeWhileAMasterAndOneReplicaAreCutOff(shop));
            assertStored(client, accepted);

            RedisTopology redis = shop.redis();
            redis.masters().forEach(master -> redis.replicasOf(master).get(0).kill());
            assertStored(client, placeAll(client));
        }
    }

    private static List<String> placeWhileAMasterAndOneReplicaAreCutOff(Shop shop) {
        RedisTopology redis = shop.redis();
        RedisServer master = redis.masters().get(0);
        List<RedisServer> replicas = redis.replicasOf(master);
        List<CompletableFuture<Reply>> replies = new ArrayList<>();

        redis.network().split(List.of(master, replicas.get(0)), Network.Services.REACH_BOTH_SIDES, Proxy.Break.RESET);
        Stream.generate(() -> shop.client().placing(CART).sendAsync())
                .limit(ORDERS)
                .forEach(replies::add);
        eventually().until(() -> {
            replies.add(shop.client().placing(CART).sendAsync());
            return redis.masters().contains(replicas.get(1));
        });
        redis.network().heal();
        redis.awaitHealthy();

        assertThat(redis.masters()).doesNotContain(master);
        List<Reply> answers = replies.stream().map(CompletableFuture::join).toList();
        assertThat(answers).extracting(Reply::status).isSubsetOf(202, 503);
        return answers.stream().filter(Reply::isOk).map(Checks::acceptedId).toList();
    }

    private static List<String> placeAll(ShopClient client) {
        return Stream.generate(() -> client.placing(CART).header("Idempotency-Key", Shops.unique("order")))
                .limit(ORDERS)
                .map(post -> acceptedId(answerTo(post)))
                .toList();
    }

    private static void assertStored(ShopClient client, List<String> ids) {
        assertThat(ids.stream()
                        .filter(id ->
                                !answerTo(client.call("GET", "/orders/" + id)).isOk()))
                .as("accepted orders that are gone")
                .isEmpty();
    }

    private static Reply answerTo(Call call) {
        return eventually().until(call::send, reply -> reply.status() != 503);
    }
}
