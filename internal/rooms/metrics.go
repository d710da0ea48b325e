package rooms

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/net/online"
)

// metrics are one host's. No label holds a room's name, of which there may be any number.
type metrics struct {
	registry             *prometheus.Registry
	connections, relayed prometheus.Gauge
	stops, refusals      *prometheus.CounterVec
	ticks, writes        prometheus.Histogram
	written, writeErrors prometheus.Counter
}

func newMetrics(s *service) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	f := promauto.With(prometheus.WrapRegistererWithPrefix("trellis_", m.registry))
	gauge := func(name, help string, value func() int) {
		f.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge("rooms", "Rooms that run on this host.", func() int { return len(s.running()) })
	gauge("rooms_max", "The most rooms that may run on this host.", func() int { return s.limits.Max })
	gauge("players", "Seats that are taken in them.", func() (players int) {
		for _, r := range s.running() {
			players += int(r.taken.Load())
		}
		return players
	})
	gauge("other_hosts", "Other hosts of this build that take rooms.", func() int { return len(s.hosts.others()) })
	gauge("store_up", "1 while the store takes writes.", func() int {
		if s.health.fault(0) != nil {
			return 0
		}
		return 1
	})
	m.connections = f.NewGauge(prometheus.GaugeOpts{Name: "connections", Help: "Open connections from clients and other hosts."})
	m.relayed = f.NewGauge(prometheus.GaugeOpts{Name: "relayed_connections", Help: "Those of them that are passed on to another host."})
	m.stops = f.NewCounterVec(prometheus.CounterOpts{Name: "room_stops_total", Help: "Rooms that have stopped running here, by why."}, []string{"reason"})
	m.refusals = f.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Clients that were refused, by why."}, []string{"reason"})
	m.ticks = f.NewHistogram(prometheus.HistogramOpts{
		Name: "tick_seconds", Help: "How long a room's tick takes.", Buckets: prometheus.ExponentialBuckets(31.25e-6, 2, 13),
	})
	m.writes = f.NewHistogram(prometheus.HistogramOpts{
		Name: "store_write_seconds", Help: "How long a write to a room's log takes.", Buckets: prometheus.ExponentialBuckets(125e-6, 2, 14),
	})
	m.written = f.NewCounter(prometheus.CounterOpts{Name: "store_written_bytes_total", Help: "Bytes written to the rooms' logs."})
	m.writeErrors = f.NewCounter(prometheus.CounterOpts{Name: "store_write_errors_total", Help: "Tries at such a write that failed."})
	return m
}

func (m *metrics) countWrite(bytes int, took time.Duration, err error) {
	if err != nil {
		m.writeErrors.Inc()
		return
	}
	m.writes.Observe(took.Seconds())
	m.written.Add(float64(bytes))
}

func (m *metrics) countRefusal(err error) {
	reason := online.CauseOf(err, netplay.Refused).String()
	if limit, ok := errors.AsType[limitError](err); ok {
		reason = "limit_" + limit.limit
	}
	m.refusals.WithLabelValues(reason).Inc()
}

// serveMetrics listens at an address, which is on loopback if it has no host.
func (s *service) serveMetrics(address string) (stop func(), err error) {
	if address == "" {
		return func() {}, nil
	}
	if address[0] == ':' {
		address = "127.0.0.1" + address
	}
	listener, err := new(net.ListenConfig).Listen(s.alive, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve metrics: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if s.draining.Err() != nil {
			http.Error(w, errStopping.Error(), http.StatusServiceUnavailable)
		} else if err := s.health.fault(lease); err != nil {
			http.Error(w, "the store does not work: "+err.Error(), http.StatusServiceUnavailable)
		} else {
			fmt.Fprintln(w, "ok")
		}
	})
	server := &http.Server{Handler: mux, ReadTimeout: 10 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	go server.Serve(listener) //nolint:errcheck // It ends when it is closed.
	s.logf("metrics and health on http://%s", listener.Addr())
	return func() { _ = server.Close() }, nil
}
