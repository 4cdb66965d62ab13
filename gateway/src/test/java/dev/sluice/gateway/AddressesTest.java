package dev.sluice.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.settings.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressesTest {
    private final Addresses addresses =
            new Addresses(Settings.of(Map.of("http.trusted-proxies", "127.0.0.1, 192.0.2.0/24")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.9 | 198.51.100.1                          | 203.0.113.9
            127.0.0.1   | 198.51.100.1                          | 198.51.100.1
            127.0.0.1   | 203.0.113.66, 198.51.100.1            | 198.51.100.1
            127.0.0.1   | 203.0.113.66, 198.51.100.1, 192.0.2.7 | 198.51.100.1
            127.0.0.1   | 198.51.100.1:4711                     | 198.51.100.1
            127.0.0.1   | [2001:DB8:0::1]:4711                  | 2001:db8::1
            127.0.0.1   | ::ffff:198.51.100.1                   | 198.51.100.1
            127.0.0.1   | 198.51.100.1, unknown                 | 127.0.0.1
            127.0.0.1   | 198.51.100.*                          | 127.0.0.1
            127.0.0.1   | ''                                    | 127.0.0.1
            [0:0:0:0:0:0:0:1] | 198.51.100.1                    | ::1
            """)
    void forwardedAddressesCountOnlyFromTrustedProxiesAndFromTheRight(String peer, String forwarded, String client) {
        assertThat(addresses.client(peer, List.of(forwarded)).ip()).isEqualTo(client);
    }

    @Test
    void byDefaultNoProxyIsTrustedAndOnlyLoopbackIsInternal() {
        Addresses usual = new Addresses(Settings.of(Map.of()));

        assertThat(usual.client("127.0.0.1", List.of("198.51.100.1")).ip()).isEqualTo("127.0.0.1");
        assertThat(usual.isInternal("[0:0:0:0:0:0:0:1]")).isTrue();
        assertThat(usual.isInternal("198.51.100.1")).isFalse();
    }

    @Test
    void aSubnetIsA24OrA64() {
        assertThat(addresses.client("198.51.100.77", List.of()).subnet()).isEqualTo("198.51.100.0/24");
        assertThat(addresses.client("2001:db8:1:2:3::4", List.of()).subnet()).isEqualTo("2001:db8:1:2::/64");
    }
}
