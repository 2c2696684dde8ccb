package org.rankfit.formats;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A part of a workbook, element by element. Namespaces are ignored, as they alone set the two dialects apart. */
final class XmlPart {
    /** How a workbook spells a character that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader xml;

    XmlPart(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        xml = factory.createXMLStreamReader(in);
    }

    /** Moves to the start of the next element, and returns false if there is none. */
    boolean nextElement() throws XMLStreamException {
        return nextWithin("");
    }

    /** Moves to the start of the next element, and returns false at the end of the open element of this name. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT || (event == XMLStreamConstants.END_ELEMENT && is(parent))) {
                return xml.isStartElement();
            }
        }
        return false;
    }

    boolean is(String name) {
        return xml.getLocalName().equals(name);
    }

    /** An attribute that is absent is empty. */
    String attribute(String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean isSet(String name) {
        return attribute(name).matches("1|true");
    }

    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** Returns this element's runs of text, without the guides to pronunciation that Japanese text carries. */
    String richText() throws XMLStreamException {
        String parent = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        boolean inGuides = false;
        while (nextWithin(parent)) {
            inGuides |= is("rPh");
            if (is("t") && !inGuides) {
                text.append(text());
            }
        }
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }
}
