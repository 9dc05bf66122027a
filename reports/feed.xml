<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
<id>urn:uuid:6f1d3c52-8a47-4b0e-9d35-c2e7a1b04f68</id>
<title>Fairness audits</title>
<updated>2026-12-25T14:10:37Z</updated>
<author><name>auditor</name></author>
<generator version="0.1.0">auditor</generator>
<link rel="self" href="feed.xml"/>
<link rel="alternate" type="text/html" href="index.html"/>
<entry>
<id>urn:uuid:9e108c8c-ec94-5562-ba5d-1d2a2556763b</id>
<title type="text">Switchback.example: Change of chain (fail)</title>
<published>2026-12-25T14:10:37Z</published>
<updated>2026-12-25T14:10:37Z</updated>
<link rel="alternate" type="text/html" href="switchback/index.html"/>
<category term="chain.replaced"/>
<category term="fail"/>
<summary type="text">Crash, chain crash-1. From round 291, 30 rounds link to each other but not to the earlier chain: 990eb68603e17a07ab4fb7d75a947b3f730881373b3993b783f878feba21c54b does not hash back to df7f6531ac6c53c95d187894b8dacb409f88a0c5abe7bc7eded696a22935a739 (round 290). We have seen no announcement of a new chain.</summary>
</entry>
<entry>
<id>urn:uuid:764988c4-cb27-54c3-aba0-a5d35a699301</id>
<title type="text">Shortpay.example: Results of rounds (fail)</title>
<published>2026-12-25T14:10:37Z</published>
<updated>2026-12-25T14:10:37Z</updated>
<link rel="alternate" type="text/html" href="shortpay/index.html"/>
<category term="round.crash_point"/>
<category term="fail"/>
<summary type="text">Crash, chain crash-1. Round 271 shows 1.02x, but its hash 2f1afe61b2b076173c8c66824d70bfd6ccb215613c34ff1f1b80e133f0301572 gives 87.06x. Mismatched: 1 of 320 results.</summary>
</entry>
<entry>
<id>urn:uuid:5010e64a-75e4-5e23-829e-9958a95bcb6f</id>
<title type="text">Cardroom.example: Seed commitments (fail)</title>
<published>2026-12-25T14:10:37Z</published>
<updated>2026-12-25T14:10:37Z</updated>
<link rel="alternate" type="text/html" href="cardroom/index.html"/>
<category term="seed.commitment"/>
<category term="fail"/>
<summary type="text">Hi-Lo. The revealed seed d480465e146592bffbb9d2373990ece509a98d69e79bd4a9d824e48ba7eb5c27 hashes to 90699df0547634474d72eaf7cb29d30f5f13726588b16b84af9dbfd324d53098, but the commitment was 185b877ffb467df5e18db9d8eb800a9e48635b63557689db82d4729678e8b199. Mismatched: 1 of 2 server seeds. We first stored this commitment on 2026-12-25T14:10:36Z. Timing unproved: we did not see the commitments before play. This rests only on a user&#39;s file, so it may be a typo.</summary>
</entry>
<entry>
<id>urn:uuid:e39c9ff5-20b4-5547-b951-d6851a507447</id>
<title type="text">Brokenlink.example: Links of the chain (fail)</title>
<published>2026-12-25T14:10:36Z</published>
<updated>2026-12-25T14:10:36Z</updated>
<link rel="alternate" type="text/html" href="brokenlink/index.html"/>
<category term="chain.link"/>
<category term="fail"/>
<summary type="text">Crash, chain crash-1. Round 277 shows the hash e90d309e328a23bf415e6951249a2af65f074240e4d9243f5662da1a0caee9eb, but round 278 hashes back to ef211ed8614728b809074f646c90013d790f616c0f0ecf384d0e80e353dcfc01. Off the chain: 1 of 320 rounds.</summary>
</entry>
<entry>
<id>urn:uuid:682baac0-7c4b-546f-ace5-0ad5de9b8d7b</id>
<title type="text">Gamdom: Claimed RTP (warning)</title>
<published>2026-12-25T14:10:30Z</published>
<updated>2026-12-25T14:10:30Z</updated>
<link rel="alternate" type="text/html" href="gamdom/index.html"/>
<category term="rtp.claim"/>
<category term="warn"/>
<summary type="text">Crash. The claimed RTP is 99%, but the rules give 98.00%. That is at a 2x cash-out: it runs from 98.98% at 1.01x down to 97.02% at very large targets. These facts come from a third party: https://github.com/ProvablyFair-org/Gamdom-Crash.</summary>
</entry>
<entry>
<id>urn:uuid:91552881-9ada-5338-a7ad-29a59ccf1d92</id>
<title type="text">Gamdom: Reuse of the salt (warning)</title>
<published>2026-12-25T14:10:30Z</published>
<updated>2026-12-25T14:10:30Z</updated>
<link rel="alternate" type="text/html" href="gamdom/index.html"/>
<category term="salt.reuse"/>
<category term="warn"/>
<summary type="text">Crash. The salt 000000000000000007a9a31ff7f07463d91af6b5454241d5faf282e5e0fe1b3a was used earlier by bustabit, for its chain 2015, so it may have been known before this chain was made. These facts come from a third party: https://github.com/ProvablyFair-org/Gamdom-Crash.</summary>
</entry>
</feed>
