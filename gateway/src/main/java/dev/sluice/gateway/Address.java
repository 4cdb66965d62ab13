package dev.sluice.gateway;

/// A client's address, and its /24 or /64.
public record Address(String ip, String subnet) {}
