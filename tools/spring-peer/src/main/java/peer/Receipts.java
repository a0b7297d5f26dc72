package peer;

import jakarta.mail.MessagingException;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.StreamProvider;
import java.util.Arrays;
import java.util.Map;
import org.eclipse.angus.mail.util.MailStreamProvider;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.stereotype.Component;
import org.thymeleaf.ITemplateEngine;
import org.thymeleaf.context.Context;

/** Mails a receipt as text and HTML, and records that it has. */
@Component
class Receipts {
    static {
        // Without this, Jakarta Mail searches the class path for its encoders several times for each mail.
        System.setProperty(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    }

    private final StringRedisTemplate redis;
    private final JavaMailSenderImpl sender;
    private final ITemplateEngine templates;

    /** JavaMailSender would connect anew for each mail, so each consumer keeps a connection. */
    private final ThreadLocal<Transport> connections = new ThreadLocal<>();

    Receipts(StringRedisTemplate redis, JavaMailSenderImpl sender, ITemplateEngine templates) {
        this.redis = redis;
        this.sender = sender;
        this.templates = templates;
    }

    void sendOnce(String id) {
        Map<String, String> order = redis.<String, String>opsForHash().entries("order:" + id);
        if (order.containsKey("mailed")) return;
        try {
            MimeMessage mail = write(id, order);
            connection().sendMessage(mail, mail.getAllRecipients());
        } catch (MessagingException e) {
            connections.remove();
            throw new MailSendException("The receipt of " + id + " was not sent", e);
        }
        redis.opsForHash().put("order:" + id, "mailed", "1");
    }

    private MimeMessage write(String id, Map<String, String> order) throws MessagingException {
        var values = new Context();
        values.setVariable("id", id);
        values.setVariable("total", order.get("total"));
        values.setVariable("items", Arrays.stream(order.get("items").split(","))
                .map(line -> line.split("="))
                .map(parts -> new Peer.Item(parts[0], Integer.parseInt(parts[1])))
                .toList());
        MimeMessage mail = sender.createMimeMessage();
        var helper = new MimeMessageHelper(mail, MimeMessageHelper.MULTIPART_MODE_MIXED, "UTF-8");
        helper.setFrom("shop@example.com");
        helper.setTo(order.get("email"));
        helper.setSubject("Your receipt for order " + id);
        helper.setText(templates.process("receipt.txt", values), templates.process("receipt.html", values));
        mail.saveChanges();
        mail.setHeader("Message-ID", "<" + id + ".receipt@example.com>");
        return mail;
    }

    private Transport connection() throws MessagingException {
        if (connections.get() == null) {
            Transport transport = sender.getSession().getTransport("smtp");
            transport.connect(sender.getHost(), sender.getPort(), null, null);
            connections.set(transport);
        }
        return connections.get();
    }
}
