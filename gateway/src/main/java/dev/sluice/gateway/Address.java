package dev.sluice.gateway;

/// A client's address, and its /24 or /64.
public record Address(String ip, String subnet) {
    /// What one party can be taken to hold: an IPv4 address, or a whole /64.
    public String holder() {
        return ip.contains(":") ? subnet : ip;
    }
}
