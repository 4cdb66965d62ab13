package dev.sluice.gateway;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.StartupException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import inet.ipaddr.HostName;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds out where a request comes from. No name is ever looked up.
final class Addresses {
    /// More hops than any real chain of proxies has.
    private static final int MAX_HOPS = 16;

    private final List<IPAddress> proxies;
    private final List<IPAddress> internal;

    Addresses(Settings settings) {
        this.proxies = networks(settings, Keys.TRUSTED_PROXIES);
        this.internal = networks(settings, Keys.INTERNAL_ALLOW);
    }

    /// Each trusted proxy vouches for the hop before it, so the list is read from the right. What a client wrote
    /// there itself lies further left, and is never reached.
    Address client(String peer, List<String> forwardedFor) {
        IPAddress address = requireNonNull(parse(peer));
        if (within(proxies, address)) {
            List<String> hops =
                    List.of(String.join(",", forwardedFor).split(",")).reversed();
            for (String hop : hops.subList(0, Math.min(hops.size(), MAX_HOPS))) {
                IPAddress earlier = parse(hop.strip());
                if (earlier == null) {
                    break;
                }
                address = earlier;
                if (!within(proxies, address)) {
                    break;
                }
            }
        }
        return new Address(
                address.toCanonicalString(),
                address.toPrefixBlock(address.isIPv4() ? 24 : 64).toCanonicalString());
    }

    boolean isInternal(String peer) {
        return within(internal, requireNonNull(parse(peer)));
    }

    private static @Nullable IPAddress parse(String text) {
        IPAddress address = text.isEmpty() || text.length() > 100 ? null : new HostName(text).asAddress();
        if (address == null || address.isMultiple() || address.isPrefixed()) {
            return null;
        }
        return address.isIPv4Convertible() ? address.toIPv4() : address.toIPv6().removeZone();
    }

    private static boolean within(List<IPAddress> networks, IPAddress address) {
        return networks.stream().anyMatch(network -> network.contains(address));
    }

    private static List<IPAddress> networks(Settings settings, Setting<List<String>> setting) {
        List<IPAddress> networks = new ArrayList<>();
        for (String text : settings.get(setting)) {
            IPAddress network = new IPAddressString(text).getAddress();
            if (network == null) {
                throw new StartupException("Bad setting " + setting.key() + "=" + text
                        + ": expected addresses or networks such as 192.0.2.0/24.");
            }
            networks.add(network.toPrefixBlock());
        }
        return networks;
    }
}
